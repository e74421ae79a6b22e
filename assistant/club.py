"""The engine's door to one club's records and evidence."""

from __future__ import annotations

import asyncio
import datetime
import threading
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from assistant import importing
from assistant.bridge import Board
from assistant.collusion.reports import Suspects
from assistant.collusion.screen import Screen
from assistant.formats import Notice, Skipped, Source
from assistant.results import Import, ImportProgress, ImportSummary
from assistant.store import erasure, imports, players, records, settings, standings
from assistant.store.connection import ClubFile, open_club

_T = TypeVar("_T")


@dataclass(frozen=True)
class Club:
    """One SQLite file, which several programs may use at once. Failures raise `ClubError`."""

    path: Path

    async def import_boards(
        self,
        *sources: Source,
        date: datetime.date | None = None,
        on_progress: Callable[[ImportProgress], object] | None = None,
        on_remark: Callable[[Skipped | Notice], object] | None = None,
    ) -> ImportSummary:
        """Store and screen every readable board. Importing the same boards again changes nothing.

        `date` is for records that have none. The callbacks run on the event loop.
        Cancelling keeps what has been stored so far.
        """
        loop, stop = asyncio.get_running_loop(), threading.Event()

        def relay(callback: Callable[[_T], object] | None) -> Callable[[_T], None]:
            def send(news: _T) -> None:
                if callback and not stop.is_set():
                    loop.call_soon_threadsafe(callback, news)

            return send

        try:
            return await asyncio.to_thread(
                importing.import_boards,
                self.path,
                sources,
                date,
                relay(on_progress),
                relay(on_remark),
                stop,
            )
        finally:
            stop.set()

    async def suspects(self) -> Suspects:
        """Every pair, most suspicious first."""
        return await self._run(standings.of_pairs)

    async def players(self) -> Suspects:
        """Every player, judged on their own decisions with all partners."""
        return await self._run(standings.of_players)

    async def boards(self) -> list[Board]:
        """Every record. One without a date has its import's."""
        return await self._run(lambda db: list(records.boards(db)))

    async def imports(self) -> list[Import]:
        return await self._run(imports.listed)

    async def withdraw(self, import_number: int) -> int:
        """Undo an import. Returns how many boards went; those of other imports stay."""
        return await self._run(lambda db: imports.withdraw(db, import_number))

    async def merge(self, spelling: str, *, into: str) -> None:
        """Count two names as one player."""
        await self._run(lambda db: players.merge(db, spelling, into))

    async def split(self, spelling: str) -> None:
        """Undo the merging of a name."""
        await self._run(lambda db: players.split(db, spelling))

    async def erase(self, name: str) -> int:
        """Take a player's names off all boards, later imports' too. Returns how many boards."""
        return await self._run(lambda db: erasure.erase(db, name, Screen.load()))

    async def setting(self, name: str) -> str | None:
        return await asyncio.to_thread(settings.read, self.path, name)

    async def set_setting(self, name: str, value: str) -> None:
        await asyncio.to_thread(settings.write, self.path, name, value)

    async def _run(self, job: Callable[[ClubFile], _T]) -> _T:
        def run() -> _T:
            with open_club(self.path) as db:
                importing.bring_up_to_date(db)
                return job(db)

        return await asyncio.to_thread(run)
