"""Taking a name out of a text, when all that is kept of the name is a hash."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

from assistant.names import name_key
from assistant.store.entries import digest

BLOT = "(erased)"

_WORD = re.compile(r"[^\W_]+")
_MOST_WORDS = 6
_FEWEST_LETTERS = 3
"""A shorter name would be found in all sorts of places that do not mean the player."""


def marks_of(name: str) -> set[bytes]:
    """They find the name in any letter case and punctuation, surname first, or run together."""
    words = _WORD.findall(unicodedata.normalize("NFC", name))[:_MOST_WORDS]
    if len("".join(words)) < _FEWEST_LETTERS:
        return set()
    return {_mark(words), _mark(words[-1:] + words[:-1]), _mark(["".join(words)])}


def blot(text: str, marks: Collection[bytes]) -> str:
    composed = unicodedata.normalize("NFC", text)
    kept, done = [], 0
    for start, end, mark in _phrases(composed):
        if start >= done and mark in marks:
            kept.append(composed[done:start])
            done = end
    return BLOT.join([*kept, composed[done:]]) if kept else text


@lru_cache(maxsize=64)  # a title recurs on board after board
def _phrases(text: str) -> tuple[tuple[int, int, bytes], ...]:
    """The start, end and mark of each run of words: from the left, and the longest first."""
    return tuple(
        (run[0].start(), run[-1].end(), _mark([word[0] for word in run])) for run in _runs(text)
    )


def _runs(text: str) -> Iterator[Sequence[re.Match[str]]]:
    words = list(_WORD.finditer(text))
    for first in range(len(words)):
        for stop in range(min(first + _MOST_WORDS, len(words)), first, -1):
            yield words[first:stop]


def _mark(words: Sequence[str]) -> bytes:
    return digest(f"text:{name_key(' '.join(words))}")
