"""A query, with whatever else its message brought."""

from __future__ import annotations

from dataclasses import dataclass

from assistant.bridge import Board, Seat
from assistant.human.systems import System
from assistant.questions import queries as q


@dataclass(frozen=True, slots=True)
class Request:
    """A message, understood."""

    query: q.Query
    board: Board | None = None
    """One that the message brought or changed, in place of the open one."""
    asker: Seat | None = None
    """The asker's seat on a board that the message brought."""
    system: System | None = None
    restated: tuple[str, ...] = ()

    @property
    def gist(self) -> object:
        return self.query, self.board, self.system
