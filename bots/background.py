"""Work that outlasts an interaction: imports, and the deep look that follows them."""

from __future__ import annotations

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from assistant import Engine
from assistant.club import Club
from bots import failures
from bots.failures import RefusalError


class Background:
    def __init__(self, engine: Engine, *, deep_look: bool) -> None:
        self._engine, self._deep_look = engine, deep_look
        self._changing: set[int] = set()
        self._looks: dict[int, asyncio.Task[None]] = {}

    @contextmanager
    def changing_club(self, guild_id: int) -> Iterator[None]:
        """Around an import, withdrawal or erasure, which must not overlap in one club."""
        if guild_id in self._changing:
            raise RefusalError(
                "This club's records are being changed. Please wait for that to end."
            )
        self._changing.add(guild_id)
        try:
            yield
        finally:
            self._changing.remove(guild_id)

    async def look_deeper(self, guild_id: int, club: Club) -> None:
        """Start afresh in the background, since new boards change who is most suspicious."""
        await self.stop_looking(guild_id)
        if self._deep_look and guild_id not in self._looks:
            self._looks[guild_id] = asyncio.create_task(self._look(guild_id, club))

    async def stop_looking(self, guild_id: int) -> None:
        if look := self._looks.pop(guild_id, None):
            look.cancel()
            await asyncio.wait([look])

    async def close(self) -> None:
        await asyncio.gather(*map(self.stop_looking, list(self._looks)))

    async def _look(self, guild_id: int, club: Club) -> None:
        try:
            await self._engine.look_deeper(club)
        except Exception as error:
            failures.record("The deep look", guild_id, error)
