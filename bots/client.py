"""The Discord client: one engine, and a club file for each server."""

from __future__ import annotations

import logging
from pathlib import Path

import discord
from discord import app_commands
from discord.ext import commands

from assistant import Engine
from bots.channels import Channels
from bots.deals import Deals
from bots.directors import Directors, Setup
from bots.questions import Questions
from bots.replies import explain_failure
from bots.servers import Servers

log = logging.getLogger(__name__)

_PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, embed_links=True, attach_files=True
)


class KibitzBot(commands.Bot):
    def __init__(self, clubs: Path) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),  # names come from uploads
            allowed_installs=app_commands.AppInstallationType(guild=True),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
        )
        self.engine = Engine()
        self.servers = Servers(self.engine, clubs)
        self.tree.error(explain_failure)

    async def setup_hook(self) -> None:
        channels = Channels(self.engine)
        for_members = (Deals(self.engine, channels), Questions(self.engine, channels))
        for cog in (*for_members, Setup(self.servers), Directors(self.servers)):
            await self.add_cog(cog)
        await self.tree.sync()
        if self.application_id:
            invite = discord.utils.oauth_url(self.application_id, permissions=_PERMISSIONS)
            log.info("Invite Kibitz to a server: %s", invite)

    async def close(self) -> None:
        await self.engine.close()
        await super().close()
