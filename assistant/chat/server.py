"""What a club's chat server remembers, in the club's own file. Nothing here knows discord.py.

The caller says what time it is, so that it can go by the chat service's clock.
"""

from __future__ import annotations

import asyncio
import datetime
from dataclasses import replace

from assistant.chat.log import Log
from assistant.chat.memory import Memory, moment, seconds
from assistant.chat.outbox import Outbox
from assistant.chat.problems import Problems
from assistant.chat.saved_boards import BoardKeeper
from assistant.chat.setup import Kind, Setup
from assistant.club.store.connection import ClubFile
from assistant.club.store.server import (
    log as stored_log,
    posts,
    problems as stored_problems,
    saved_boards as stored_wallets,
    setup as stored_setup,
)

KEPT_FOR = datetime.timedelta(days=30)
"""Members' boards, and problems with their votes."""
LOG_KEPT_FOR = datetime.timedelta(days=730)


class Server(Memory):
    """Made by `Engine.server`. Failures of the file raise `ClubError`."""

    @property
    def wallets(self) -> BoardKeeper:
        return BoardKeeper(self.path)

    @property
    def problems(self) -> Problems:
        return Problems(self.path)

    @property
    def outbox(self) -> Outbox:
        return Outbox(self.path)

    @property
    def log(self) -> Log:
        return Log(self.path)

    async def setup(self) -> Setup | None:
        return await self._read(_setup, None)

    async def set_up(self, chosen: Setup, now: datetime.datetime) -> None:
        """A post that is already due stays due, unless its kind is switched off."""

        def set_up(db: ClubFile) -> None:
            stored_setup.write(db, "choices", chosen.encode())
            due = {post["kind"] for post in posts.listed(db) if post["due"] <= seconds(now)}
            for kind in Kind:
                if not (first := chosen.next_post(kind, now)):
                    posts.schedule(db, kind, None)
                elif kind not in due:
                    posts.schedule(db, kind, seconds(first))

        await self._write(set_up)

    async def served_by(self, application: int | None) -> None:
        def note(db: ClubFile) -> None:
            if setup := _setup(db):
                stored_setup.write(db, "choices", replace(setup, application=application).encode())

        await self._write(note)

    async def paused_until(self, now: datetime.datetime) -> datetime.datetime | None:
        """When advice on deals starts again, if it is paused."""
        until = await self._read(lambda db: stored_setup.read(db, "paused_until"), None)
        return moment(until) if until and until > seconds(now) else None

    async def pause(self, until: datetime.datetime | None) -> None:
        time = seconds(until) if until else None
        await self._write(lambda db: stored_setup.write(db, "paused_until", time))

    async def tidy(self, now: datetime.datetime, *, present: bool) -> datetime.datetime | None:
        """Forget what has expired. If the bot is not `present` in the server, say since when."""

        def tidy(db: ClubFile) -> datetime.datetime | None:
            stored_wallets.forget_before(db, seconds(now - KEPT_FOR))
            stored_problems.forget_before(db, seconds(now - KEPT_FOR))
            stored_log.forget_before(db, seconds(now - LOG_KEPT_FOR))
            left_at = None if present else stored_setup.read(db, "left_at") or seconds(now)
            stored_setup.write(db, "left_at", left_at)
            return moment(left_at) if left_at else None

        return await self._write(tidy)

    async def delete(self) -> None:
        """Remove the club's file, with its records."""
        for suffix in ("", "-wal", "-shm"):
            file = self.path.with_name(self.path.name + suffix)
            await asyncio.to_thread(file.unlink, missing_ok=True)


def _setup(db: ClubFile) -> Setup | None:
    choices = stored_setup.read(db, "choices")
    return Setup.decode(choices) if choices else None
