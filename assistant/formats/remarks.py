"""What reading says about the input that did not become a board."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias

from assistant.bridge import Board
from assistant.display.text import printable

_LONGEST_QUOTE = 40


def quote(text: str, longest: int = _LONGEST_QUOTE) -> str:
    """A piece of the input, short and harmless enough to put in a sentence."""
    text = text.strip()
    return repr(text if len(text) <= longest else text[:longest] + "…")


@dataclass(frozen=True, slots=True)
class Place:
    source: str
    line: int | None = None
    board: str | None = None

    def __str__(self) -> str:
        line = f", line {self.line}" if self.line else ""
        board = f", board {self.board[:_LONGEST_QUOTE]}" if self.board else ""
        return f"{self.source}{line}{board}"


@dataclass(frozen=True, slots=True)
class _Remark:
    place: Place
    reason: str

    def __str__(self) -> str:
        # A file's name or a board's number could otherwise send escape codes to a terminal.
        return printable(f"{self.place}: {self.reason}")


@dataclass(frozen=True, slots=True)
class Skipped(_Remark):
    """A board, or the rest of a file, that could not be read."""


@dataclass(frozen=True, slots=True)
class Notice(_Remark):
    """Something worth knowing that cost no board."""


Reading: TypeAlias = Board | Skipped | Notice
