"""Who looked at or changed what. It tells whom the club has looked at, so it is suspicion too."""

from __future__ import annotations

import datetime
from collections.abc import Sequence
from dataclasses import dataclass

from assistant.chat.memory import Memory, moment, seconds
from assistant.club.store.server import log


@dataclass(frozen=True, slots=True)
class LogEntry:
    number: int
    at: datetime.datetime
    member: int
    deed: str
    """Such as "looked at". It holds no player's name."""
    names: tuple[str | None, ...]
    """Of the players concerned; `None` for one whom the club no longer holds."""


class Log(Memory):
    async def add(
        self,
        member: int,
        deed: str,
        now: datetime.datetime,
        names: Sequence[str] = (),
        *,
        report: bool = False,
    ) -> None:
        """`report` asks the next digest to tell of it."""
        await self._write(lambda db: log.add(db, seconds(now), member, deed, names, report))

    async def latest(self, most: int, skipping: int = 0) -> list[LogEntry]:
        return _entries(await self._read(lambda db: log.latest(db, most, skipping), []))

    async def unreported(self) -> list[LogEntry]:
        """Oldest first."""
        return _entries(await self._read(log.unreported, []))


def _entries(rows: list[log.Row]) -> list[LogEntry]:
    return [LogEntry(n, moment(at), member, deed, names) for n, at, member, deed, names in rows]
