"""What every writer does to a record's own words."""

from __future__ import annotations

from assistant.bridge import Board


def one_line(text: str) -> str:
    """With a space for each line break or control character, which could start a forged record."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def doubt_of(board: Board) -> str:
    """Why the board is unsound. It is written out, so that converting never makes it evidence."""
    return "" if board.sound else " ".join(board.warnings) or "The record is unsound."
