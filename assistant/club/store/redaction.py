"""Taking a name out of a text, when all that is kept of the name is a hash."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from assistant.bridge import Board
from assistant.bridge.names import fold
from assistant.club.store.entries import fingerprint

ERASED = "(erased)"

WORD = re.compile(r"[^\W_]+")
# Thai, Lao, Myanmar, Khmer, Japanese, Chinese and Korean put no space after a name.
_UNSPACED = (
    "THAI",
    "LAO",
    "MYANMAR",
    "KHMER",
    "HIRAGANA",
    "KATAKANA",
    "HALFWIDTH",
    "CJK",
    "IDEOGRAPHIC",
    "HANGUL",
)
_LONGEST = 64
_FEWEST_LETTERS, _FEWEST_UNSPACED = 3, 2
"""A shorter name would be found in all sorts of places that do not mean the player."""


def marks_of(name: str) -> set[bytes]:
    """They find the name in any letter case and punctuation, surname first, or run together."""
    words = WORD.findall(unicodedata.normalize("NFC", name)[:_LONGEST])
    if len("".join(words)) < (_FEWEST_UNSPACED if _is_unspaced(name) else _FEWEST_LETTERS):
        return set()
    turned = words[-1:] + words[:-1]
    return {_mark(words), _mark(turned), _mark(["".join(words)]), _mark(["".join(turned)])}


def redact(text: str, marks: Collection[bytes], instead: str = ERASED) -> str:
    composed = unicodedata.normalize("NFC", text)
    kept, done = [], 0
    for start, end, mark in _phrases(composed):
        if start >= done and mark in marks:
            kept.append(composed[done:start])
            done = end
    return instead.join([*kept, composed[done:]]) if kept else text


def reworded(board: Board, edit: Callable[[str], str]) -> Board:
    """With all of its free text edited."""
    auction = board.auction
    if auction:
        alerts = (replace(each, explanation=edit(each.explanation)) for each in auction.alerts)
        auction = replace(auction, alerts=tuple(alerts))
    north_south, east_west = (text and edit(text) for text in board.conventions)
    return replace(
        board,
        auction=auction,
        event=board.event and edit(board.event),
        room=board.room and edit(board.room),
        conventions=(north_south, east_west),
        warnings=tuple(map(edit, board.warnings)),
    )


@lru_cache(maxsize=64)  # a title recurs on board after board
def _phrases(text: str) -> tuple[tuple[int, int, bytes], ...]:
    """The start, end and mark of each run of pieces: from the left, and the longest first."""
    pieces = list(_pieces(text))
    return tuple(
        (start, end, _mark(WORD.findall(text, start, end)))
        for first, (start, _) in enumerate(pieces)
        for _, end in reversed(pieces[first : first + _LONGEST])
        if end - start <= _LONGEST
    )


def _pieces(text: str) -> Iterator[tuple[int, int]]:
    """The words, cut wherever a name might begin inside one, as in "FlintCup2026"."""
    for word in WORD.finditer(text):
        start = word.start()
        for place in range(start + 1, word.end()):
            left, right = text[place - 1], text[place]
            if (
                _is_unspaced(left + right)
                or left.isdigit() != right.isdigit()
                or (left.islower() and right.isupper())
            ):
                yield start, place
                start = place
        yield start, word.end()


def _is_unspaced(text: str) -> bool:
    names = (unicodedata.name(letter, "") for letter in text if not letter.isascii())
    return any(name.startswith(_UNSPACED) for name in names)


def _mark(words: Sequence[str]) -> bytes:
    return fingerprint(f"text:{fold(' '.join(words))}")
