"""The Discord client, and what it tells whoever starts it."""

from __future__ import annotations

import logging

import discord
from discord import app_commands
from discord.ext import commands

from bots import failures
from bots.controls import Control
from bots.gate import Desk, Options
from bots.housekeeping import Housekeeping
from bots.members import club, deals
from bots.members.help import Help
from bots.members.questions import Questions
from bots.post.postman import Postman
from bots.staff import directors, erasure
from bots.staff.conduct import Conduct
from bots.staff.setup import SetUp

log = logging.getLogger(__name__)

_PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, embed_links=True, attach_files=True
)


class KibitzBot(commands.Bot):
    def __init__(self, options: Options) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),  # names come from uploads
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=False, private_channel=False
            ),
        )
        self.desk = Desk(options)
        self.handlers = {
            **deals.HANDLERS,
            **club.HANDLERS,
            **directors.HANDLERS,
            **erasure.HANDLERS,
        }
        self.tree.error(failures.explain)

    async def setup_hook(self) -> None:
        desk = self.desk
        for_members = (deals.Deals(desk), Questions(desk), club.ClubGames(desk), Help(self, desk))
        for_staff = (SetUp(desk), directors.Directors(desk), Conduct(desk))
        for cog in (*for_members, *for_staff, Postman(self, desk), Housekeeping(self, desk)):
            await self.add_cog(cog)
        self.tree.add_command(deals.analyse_deal)
        self.add_dynamic_items(Control)
        await self.tree.sync()
        await desk.engine.guarded.start()
        self._advise()

    def _advise(self) -> None:
        assert self.application
        invite = discord.utils.oauth_url(self.application.id, permissions=_PERMISSIONS)
        log.info("Invite Kibitz to a server: %s", invite)
        if self.application.interactions_endpoint_url:
            log.error("No command can reach me until the Interactions Endpoint URL is cleared.")
        if not self.application.privacy_policy_url:
            log.warning("Discord requires a Privacy Policy URL. Give one in its developer portal.")

    async def connect(self, *, reconnect: bool = True) -> None:
        try:
            await super().connect(reconnect=reconnect)
        except AttributeError:
            if self.ws is None:  # discord.py tries to resume a connection that it never made
                raise discord.GatewayNotFound from None
            raise

    async def close(self) -> None:
        await super().close()
        await self.desk.background.close()
        await self.desk.engine.close()
