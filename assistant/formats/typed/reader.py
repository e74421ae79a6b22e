"""Hands, deals, auctions and contracts as people type them, or paste them from a newspaper."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from assistant.bridge import Hand
from assistant.errors import KibitzError, LimitError, UnreadableError
from assistant.formats import limits
from assistant.formats.intake.document import Document
from assistant.formats.remarks import Reading, quote

if TYPE_CHECKING:
    from assistant.formats.typed.board_text import BoardText

_PLAIN_HAND = re.compile(r"[AKQJT2-9.]{16}")
_WHOLE_DEAL = re.compile(r"(?:[^.]*\.){12}")
_NEXT_BOARD = re.compile(r"\s*(?:board|br?d)\W{0,3}\d", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class TypedHand:
    hand: Hand
    spots_assumed: bool
    """Whether an x stood for a card, which was then taken to be the lowest left in its suit."""


def read_hand(text: str) -> TypedHand:
    """Read one hand of thirteen cards. Raises one of our errors, saying what is wrong."""
    if _PLAIN_HAND.fullmatch(text):  # which spares a command the compiling of every other form
        with suppress(KibitzError):
            return TypedHand(Hand.parse(text), spots_assumed=False)
    from assistant.formats.typed.seating import seat

    parts = _board_texts(text[: limits.TYPED_CHARACTERS], 1)
    bands = [band for part in parts for band in part.arrangement.bands]
    if not bands:
        raise UnreadableError(
            f"{quote(text)} is not a hand: write four suits, as AKJ643.92.75.KQ3."
        )
    if (count := sum(map(len, bands))) > 1:
        raise UnreadableError(f"This is {count} hands, and one is needed.")
    bands[0][0].by_o = False  # its seat does not matter here
    seated = seat(bands)
    (hand,) = seated.deal.known.values()
    return TypedHand(hand, seated.spots_assumed)


def read(document: Document) -> Iterator[Reading]:
    """The reader of last resort, so it says nothing about text that is not bridge."""
    if "\0" in document.head.rstrip("\0\n"):
        return  # nobody typed that, and some run of a program's bytes always looks like cards
    opening = _board_texts(document.head[: limits.TYPED_CHARACTERS], 1)
    if not any(part.is_bridge for part in opening):
        return
    if not document.named and any(part.unread for part in opening):
        return  # prose that happens to quote a hand
    yield from read_lines(document, document.lines())


def read_lines(document: Document, lines: Iterable[tuple[int, str]]) -> Iterator[Reading]:
    """Read these numbered lines of the document, and report whatever is not understood."""
    for first_line, passage in _passages(lines):
        for part in _board_texts(passage, first_line):
            yield from part.readings(document)


def _passages(numbered: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """The text in parts that can be read alone, so that a list of deals may be of any length."""
    lines: list[str] = []
    first, size = 1, 0
    for number, line in numbered:
        first = first if lines else number
        between_boards = _NEXT_BOARD.match(line) or (lines and _WHOLE_DEAL.match(lines[-1]))
        if size > limits.TYPED_CHARACTERS // 2 and between_boards:
            yield first, "\n".join(lines)
            lines, first, size = [], number, 0
        lines.append(line)
        size += len(line) + 1
        if size > limits.TYPED_CHARACTERS:
            raise LimitError(
                f"The typed text from line {first} runs past the limit of"
                f" {limits.TYPED_CHARACTERS:,} characters without a new board."
            )
    yield first, "\n".join(lines)


def _board_texts(text: str, first_line: int) -> list[BoardText]:
    """A second "Board 8" starts another."""
    # On first use: compiling their patterns would be a sixth of every command's start.
    from assistant.formats.typed.board_text import BoardText
    from assistant.formats.typed.sealing import sealed
    from assistant.formats.typed.spelling import mark_diagram, tidy

    parts = [BoardText()]
    for number, line in enumerate(mark_diagram(tidy(sealed(text))), first_line):
        if _NEXT_BOARD.match(line) and "number" in parts[-1].captions.facts:
            parts.append(BoardText())
        if line:
            parts[-1].add(number, line)
    for part in parts:
        part.arrangement.finish()
    return parts
