"""The boards that the deal and event screens show."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from assistant import Encoded, Source
from assistant.bridge import Board
from assistant.formats import Notice, Skipped
from tui.sources import SAMPLE, path_of

if TYPE_CHECKING:
    from assistant import Contents

MOST_BOARDS = 20_000


@dataclass(frozen=True, eq=False)
class OpenFile:
    boards: tuple[Board, ...] = ()
    source: Source | None = None
    """`None` for boards that were dealt or typed in the app."""
    remarks: tuple[Skipped | Notice, ...] = ()
    truncated: bool = False
    reading: bool = False
    """Whether these are only the first boards, to look at while the rest are read."""

    @classmethod
    def of(cls, contents: Contents, source: Source, *, reading: bool = False) -> OpenFile:
        return cls(contents.boards, source, contents.remarks, contents.truncated, reading)

    @property
    def path(self) -> Path | None:
        """The user's own file, if that is where the boards are from."""
        return None if self.source == SAMPLE else path_of(self.source)

    @property
    def encoding(self) -> str:
        """The code page that the user gave for it, if any."""
        return self.source.encoding if isinstance(self.source, Encoded) else ""

    @property
    def title(self) -> str:
        return self.path.name if self.path else "Sample boards" * (self.source == SAMPLE)

    @cached_property
    def names(self) -> list[str]:
        return sorted({player.name for board in self.boards for player in board.players if player})
