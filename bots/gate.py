"""The one way in. It acknowledges, checks who is asking, and waits for a turn."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path
from typing import Protocol, cast

import discord
from discord.utils import format_dt, utcnow

from assistant import Engine
from assistant.bridge import Board
from assistant.chat import Kind, Server, Setup
from assistant.club import Club
from assistant.questions import THINKING_SECONDS, Conversation
from bots import replies
from bots.background import Background
from bots.failures import RefusalError, has_bot_user
from bots.queues import Lane
from bots.replies import Place, Reply
from bots.request import Visit

# An answer must come within the 15 minutes that an interaction lasts.
LONGEST_WAIT, LONGEST_WORK = 600, 180
_PATIENCE = 5
_TOO_BUSY = "I have been too busy to get to that. Please ask again later."


@dataclass(frozen=True)
class Options:
    """What whoever runs the bot may choose."""

    clubs: Path
    seconds: float = THINKING_SECONDS
    layouts: int | None = None
    solvers: int | None = None
    deep_look: bool = True


class Duty(Enum):
    MANAGER = auto()
    DIRECTOR = auto()
    CONDUCT = auto()
    """The only one that may see suspicion."""

    def refusal(self, interaction: discord.Interaction, setup: Setup | None) -> str | None:
        """Only a role counts, as Discord states it with this very interaction."""
        if self is Duty.MANAGER:
            allowed = interaction.permissions.manage_guild
            return None if allowed else "Only someone who can manage this server may do that."
        if not setup:
            return "This server has no directors yet. A manager names them with /setup."
        roles = {setup.suspicion_role}
        if self is Duty.DIRECTOR:
            roles.add(setup.director_role)
        member = interaction.user
        # The public `roles` and `get_role` go by discord.py's cache of the server, which is empty
        # while the bot starts, and for good where the app is installed without its bot user.
        if isinstance(member, discord.Member) and roles.intersection(member._roles):
            return None
        apart = self is Duty.CONDUCT and setup.conduct_role
        return f"Only this club's {'conduct role' if apart else 'directors'} may do that."


class Desk:
    def __init__(self, options: Options) -> None:
        self.options = options
        self.engine = Engine(solvers=options.solvers)
        self.background = Background(self.engine, deep_look=options.deep_look)
        self._instant, self._quick, self._slow, self._staff = Lane(), Lane(), Lane(), Lane()

    @staticmethod
    def of(interaction: discord.Interaction) -> Desk:
        return cast("_HasDesk", interaction.client).desk

    def club(self, guild_id: int) -> Club:
        """Each server has a file of its own, so no query can cross two."""
        return self.engine.club(self.options.clubs / f"{guild_id}.db")

    def server(self, guild_id: int) -> Server:
        return self.engine.server(self.club(guild_id).path)

    def conversation(self, boards: Sequence[Board] = ()) -> Conversation:
        options = self.options
        return self.engine.conversation(boards, seconds=options.seconds, layouts=options.layouts)

    @asynccontextmanager
    async def member(
        self,
        interaction: discord.Interaction,
        place: Place = Place.PUBLIC,
        *,
        slow: bool = False,
        about_deals: bool = True,
    ) -> AsyncIterator[Visit]:
        """For anybody. `slow` work has a lane of its own, so that it delays no quick answer."""
        lane = self._slow if slow else self._quick if about_deals else self._instant
        overrun = "That was taking too long, so I stopped."
        async with self._admit(interaction, place, lane) as visit, _within(LONGEST_WORK, overrun):
            if about_deals and (until := await visit.server.paused_until(utcnow())):
                raise RefusalError(
                    f"Advice on deals is paused for the club's game, until {format_dt(until, 't')}."
                )
            yield visit

    @asynccontextmanager
    async def staff(
        self, interaction: discord.Interaction, duty: Duty, place: Place = Place.PRIVATE
    ) -> AsyncIterator[Visit]:
        """For those with this duty. Nobody else ever sees the answer.

        It has no time limit: work on a club cannot be stopped, and must end with its log entry.
        """
        async with self._admit(interaction, place, self._staff) as visit:
            if not visit.private:
                raise RefusalError("I answer that only in private.")
            setup = await visit.server.setup()
            if refusal := duty.refusal(interaction, setup):
                raise RefusalError(refusal)
            # Nobody else is pointed to a private channel that has come open.
            trusted = not Duty.CONDUCT.refusal(interaction, setup)
            warnings = [
                f"⚠️ The {post.kind} is held. {post.held}"
                for post in await visit.server.outbox.posts()
                if post.held and duty is not Duty.MANAGER and (trusted or post.kind is Kind.PROBLEM)
            ]
            yield replace(visit, warnings=tuple(warnings))

    @asynccontextmanager
    async def _admit(
        self, interaction: discord.Interaction, place: Place, lane: Lane
    ) -> AsyncIterator[Visit]:
        if not (guild := interaction.guild_id):
            raise RefusalError("This works only in a club's server.")
        source = interaction.message if place is Place.SOURCE else None
        private = source.flags.ephemeral if source else place is Place.PRIVATE
        async with AsyncExitStack() as stack:
            stack.enter_context(lane.ticket(interaction.user.id))
            await replies.acknowledge(interaction, place)
            async with _reassuring(interaction, place), _within(LONGEST_WAIT, _TOO_BUSY):
                await stack.enter_async_context(lane.turn(interaction.user.id, guild))
            if not has_bot_user(interaction):  # the club is in use, whatever else Discord says
                await self.server(guild).tidy(utcnow(), present=True)
            yield Visit(interaction, guild, self.club(guild), self.server(guild), private)


class _HasDesk(Protocol):
    desk: Desk


@asynccontextmanager
async def _within(seconds: float, apology: str) -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(seconds) as limit:
            yield
    except TimeoutError:
        if limit.expired():
            raise RefusalError(apology) from None
        raise


@asynccontextmanager
async def _reassuring(interaction: discord.Interaction, place: Place) -> AsyncIterator[None]:
    """Say so if the wait grows long, and finish saying it before any answer is shown."""
    over = asyncio.Event()

    async def reassure() -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE):
                await over.wait()
        if not over.is_set() and place is not Place.SOURCE:
            notice = Reply("Please wait: your question is in the queue, and I will answer it here.")
            with suppress(discord.HTTPException, *replies.CONNECTION_ERRORS):
                await replies.show(interaction, notice, keep=False)

    reassurance = asyncio.create_task(reassure())
    try:
        yield
    finally:
        over.set()
        await reassurance
