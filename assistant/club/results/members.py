"""A club's players and their boards, with no suspicion in any of it."""

from __future__ import annotations

from dataclasses import dataclass

from assistant.bridge import Board, Seat
from assistant.formats import Notice, Skipped


@dataclass(frozen=True, slots=True)
class PlayedBoard:
    board: Board
    """Always dated."""
    seat: Seat
    others: tuple[Board, ...]
    """The same deal at the club's other tables."""


@dataclass(frozen=True, slots=True)
class History:
    """One player's latest boards. Their seat bears `name`, however the record spelt it."""

    name: str
    played: tuple[PlayedBoard, ...]
    """The latest date first, and each date's in the order of the records."""
    total: int

    @property
    def boards(self) -> tuple[Board, ...]:
        """Theirs and then the other tables', ready for `Engine.conversation`."""
        others = (other for each in self.played for other in each.others)
        return (*(each.board for each in self.played), *others)


@dataclass(frozen=True, slots=True)
class Suggestion:
    """Two names that may be one player's: `Club.merge(spelling, into=name)` would join them."""

    spelling: str
    name: str
    reason: str


@dataclass(frozen=True, slots=True)
class NameList:
    """What came of a list of handles and names."""

    merged: int
    known: int
    """Rows that the club already had."""
    skipped: tuple[Skipped, ...]
    notices: tuple[Notice, ...] = ()

    def __str__(self) -> str:
        return (
            f"Merged {self.merged:,}, already known {self.known:,}, skipped {len(self.skipped):,}."
        )
