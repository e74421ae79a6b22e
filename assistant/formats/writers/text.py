"""What every writer does to a record's own words."""

from __future__ import annotations

from assistant.bridge import Board
from assistant.formats import awards
from assistant.formats.draft import ADJUSTED


def one_line(text: str) -> str:
    """With a space for each line break or control character, which could start a forged record."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def adjustment_of(board: Board) -> str:
    """What the director gave. It is written out, so that the play is never scored in its place."""
    if board.awarded:
        return awards.text_of(board.awarded)
    return "Adjusted" if ADJUSTED in board.warnings else ""


def doubt_of(board: Board) -> str:
    """Why the board is unsound. It is written out, so that converting never makes it evidence."""
    return "" if board.sound else " ".join(board.warnings) or "The record is unsound."
