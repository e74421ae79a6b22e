"""The clock that sends each server's posts when they fall due. Each server has its own round."""

from __future__ import annotations

import asyncio
import datetime

import discord
from discord.ext import commands, tasks
from discord.utils import utcnow

from assistant.chat import LOOK_AGAIN_AFTER
from bots import failures
from bots.gate import Desk
from bots.post import taking_down
from bots.post.delivery import Delivery

TICK_SECONDS = 1
_LONGEST_DELIVERY = 900
_AFTER_TROUBLE = datetime.timedelta(minutes=5)


class Postman(commands.Cog):
    def __init__(self, bot: commands.Bot, desk: Desk) -> None:
        self._bot, self._desk = bot, desk
        self._wake_at: dict[int, datetime.datetime] = {}
        self._changed: set[int] = set()
        self._exposures: dict[int, str | None] = {}
        self._rounds: dict[int, asyncio.Task[None]] = {}

    async def cog_load(self) -> None:
        self._tick.start()

    async def cog_unload(self) -> None:
        self._tick.cancel()
        for each in self._rounds.values():
            each.cancel()

    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_setup")
    async def reconsider(self, guild: discord.abc.Snowflake) -> None:
        """Read the server's schedule again, and try whatever is held."""
        self._changed.add(guild.id)

    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_guild_role_update")
    @commands.Cog.listener("on_guild_role_delete")
    @commands.Cog.listener("on_member_update")  # without a privileged intent, only the bot's own
    async def _permissions_changed(
        self, changed: discord.abc.GuildChannel | discord.Role | discord.Member, *_: object
    ) -> None:
        self._changed.add(changed.guild.id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._wake_at.pop(guild.id, None)

    @tasks.loop(seconds=TICK_SECONDS)
    async def _tick(self) -> None:
        """It only starts rounds, since a failure here would end the loop for good."""
        now = utcnow()
        due = {guild for guild, time in self._wake_at.items() if time <= now}
        for guild in (due | self._changed) - self._rounds.keys():
            self._wake_at.pop(guild, None)
            self._rounds[guild] = asyncio.create_task(self._round(guild, guild in self._changed))
            self._changed.discard(guild)

    async def _round(self, guild: int, changed: bool) -> None:
        server = self._desk.server(guild)
        try:
            watched = await self._watch_channel(guild)
            for post in await server.outbox.posts():
                ready = post.try_at <= utcnow() or (changed and post.held)
                if ready and (setup := await server.setup()):
                    await self._deliver(Delivery(self._bot, self._desk, guild, setup, post))
            times = [post.try_at for post in await server.outbox.posts()]
            if times := times + [utcnow() + LOOK_AGAIN_AFTER] * watched:
                self._wake_at[guild] = min(times)
        except Exception as error:
            failures.record("Reading the schedule", guild, error)
            self._wake_at[guild] = utcnow() + _AFTER_TROUBLE
        finally:
            del self._rounds[guild]

    async def _watch_channel(self, guild: int) -> bool:
        """Take down the digests if outsiders can read them. Returns whether there is a channel."""
        setup = await self._desk.server(guild).setup()
        if not (setup and setup.digest_channel):
            return False
        try:
            known = self._exposures.get(guild)
            self._exposures[guild] = await taking_down.if_exposed(self._bot, guild, setup, known)
        except Exception as error:
            failures.record("Checking the digests' channel", guild, error)
        return True

    async def _deliver(self, delivery: Delivery) -> None:
        try:
            async with asyncio.timeout(_LONGEST_DELIVERY):
                await delivery.attempt()
        except Exception as error:
            failures.record(f"Sending a {delivery.post.kind}", delivery.guild_id, error)
            await self._desk.server(delivery.guild_id).outbox.failed(delivery.post, utcnow())
