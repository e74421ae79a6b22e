"""Boards as text. Whatever a record's text holds, it stays text in every format."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping

from assistant.bridge import Board
from assistant.errors import UnreadableError
from assistant.formats import jsonl
from assistant.formats.writers import exchange_csv, lin, pbn

WRITERS: Mapping[str, Callable[[Iterable[Board]], Iterator[str]]] = {
    "pbn": pbn.write,
    "lin": lambda boards: (lin.line_of(board) + "\n" for board in boards),
    "link": lambda boards: (lin.link_to(board) + "\n" for board in boards),
    "csv": exchange_csv.write,
    "jsonl": lambda boards: (jsonl.encode(board) + "\n" for board in boards),
}


def write(boards: Iterable[Board], format: str) -> Iterator[str]:
    """Stream the text of a file, in pieces that end their own lines. Save it as UTF-8.

    Raises `UnreadableError` for a format that is not in `WRITERS`.
    """
    if format not in WRITERS:
        raise UnreadableError(f"{format!r} is not one of the formats {', '.join(WRITERS)}.")
    return WRITERS[format](boards)
