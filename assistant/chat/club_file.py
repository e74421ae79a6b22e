"""Reading and writing a club's file off the event loop. Its times are whole seconds."""

from __future__ import annotations

import asyncio
import datetime
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from assistant.club.store.connection import ClubFile, writing
from assistant.club.store.opening import open_club

_T = TypeVar("_T")


class KeptInClubFile:
    def __init__(self, path: Path) -> None:
        self.path = path

    async def _read(self, job: Callable[[ClubFile], _T], otherwise: _T) -> _T:
        """Reading never makes the file."""

        def run() -> _T:
            if not self.path.exists():
                return otherwise
            with open_club(self.path) as db:
                return job(db)

        return await asyncio.to_thread(run)

    async def _open(self, job: Callable[[ClubFile], _T]) -> _T:
        def run() -> _T:
            with open_club(self.path, create=True) as db:
                return job(db)

        return await asyncio.to_thread(run)

    async def _write(self, job: Callable[[ClubFile], _T]) -> _T:
        def run(db: ClubFile) -> _T:
            with writing(db):
                return job(db)

        return await self._open(run)


def seconds(moment: datetime.datetime) -> int:
    return int(moment.timestamp())


def moment(seconds: int) -> datetime.datetime:
    return datetime.datetime.fromtimestamp(seconds, datetime.UTC)
