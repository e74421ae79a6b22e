"""Deleting what is no longer needed, and taking up the deep look again after a restart."""

from __future__ import annotations

import asyncio
import logging

import discord
from discord.ext import commands, tasks
from discord.utils import utcnow

from assistant.chat import KEPT_FOR
from bots import failures
from bots.gate import Gate

log = logging.getLogger(__name__)


class Housekeeping(commands.Cog):
    def __init__(self, bot: commands.Bot, gate: Gate) -> None:
        self._bot, self._gate = bot, gate

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Only now do we know which servers we are in. It comes again after a long outage."""
        if not self._daily.is_running():
            self._daily.start()

    async def cog_unload(self) -> None:
        self._daily.cancel()

    @tasks.loop(hours=24)
    async def _daily(self) -> None:
        for file in await asyncio.to_thread(sorted, self._gate.options.clubs.glob("*.db")):
            if file.stem.isdecimal():
                try:
                    await self._tidy(int(file.stem))
                except Exception as error:
                    failures.record("Tidying", int(file.stem), error)

    async def _tidy(self, guild: int) -> None:
        server, background, now = self._gate.server(guild), self._gate.background, utcnow()
        installed, us = await self._is_installed(guild), self._bot.application_id
        if installed:
            await server.served_by(us)
        elif (setup := await server.setup()) and setup.application not in (None, us):
            log.warning("The club of server %s is another bot's, so I leave it alone.", guild)
            return
        left_at = await server.tidy(now, present=installed)
        if not left_at:
            await background.look_deeper(guild, self._gate.club(guild))
            return
        await background.stop_looking(guild)
        if now < (end := left_at + KEPT_FOR):
            log.warning("I am not in server %s. Its club will be deleted on %s.", guild, end.date())
        else:
            await server.delete()
            log.warning("Deleted the club of server %s, which I left on %s.", guild, left_at.date())

    async def _is_installed(self, guild: int) -> bool:
        """Discord lists only the servers that have our bot user, so ask about the others.

        If it does not answer, this raises, and the club is kept.
        """
        if not self._bot.get_guild(guild):
            try:
                await self._bot.tree.fetch_commands(guild=discord.Object(guild))
            except (discord.Forbidden, discord.NotFound):
                return False
        return True
