"""Hands, deals, auctions and contracts as people type them, or paste them from a newspaper."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from assistant.bridge import Deal, Hand
from assistant.errors import KibitzError, LimitError, UnreadableError
from assistant.formats import limits
from assistant.formats.draft import Draft
from assistant.formats.intake.document import Document
from assistant.formats.remarks import Notice, Reading, Skipped, quote
from assistant.formats.typed.captions import Captions
from assistant.formats.typed.layout import Layout
from assistant.formats.typed.seating import SPOTS_ASSUMED, Bands, deals_in, seat
from assistant.formats.typed.tidying import mark_diagram, tidy

_LONGEST_LINE = 500
_WHOLE_DEAL = re.compile(r"(?:[^.]*\.){12}")
_NEXT_BOARD = re.compile(r"\s*board\W{0,3}\d", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class TypedHand:
    hand: Hand
    spots_assumed: bool
    """Whether an x stood for a card, which was then taken to be the lowest left in its suit."""


def read_hand(text: str) -> TypedHand:
    """Read one hand of thirteen cards. Raises one of our errors, saying what is wrong."""
    pages = _pages(text[: limits.TYPED_CHARACTERS], 1)
    bands = [band for page in pages for band in page.layout.bands]
    if not bands:
        raise UnreadableError(
            f"{quote(text)} is not a hand: write four suits, as AKJ643.92.75.KQ3."
        )
    if (count := sum(map(len, bands))) > 1:
        raise UnreadableError(f"This is {count} hands, and one is needed.")
    seated = seat(bands)
    (hand,) = seated.deal.known.values()
    return TypedHand(hand, seated.spots_assumed)


def read(document: Document) -> Iterator[Reading]:
    """The reader of last resort, so it says nothing about text that is not bridge."""
    if "\0" in document.head.rstrip("\0\n"):
        return  # nobody typed that, and some run of a program's bytes always looks like cards
    opening = _pages(document.head[: limits.TYPED_CHARACTERS], 1)
    if not any(page.is_bridge for page in opening):
        return
    if not document.named and any(page.unread for page in opening):
        return  # prose that happens to quote a hand
    for first_line, passage in _passages(document):
        yield from _read_pages(document, _pages(passage, first_line))


def _passages(document: Document) -> Iterator[tuple[int, str]]:
    """The text in parts that can be read alone, so that a list of deals may be of any length."""
    lines: list[str] = []
    first, size = 1, 0
    for number, line in document.lines():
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


def _read_pages(document: Document, pages: list[_Page]) -> Iterator[Reading]:
    for page in pages:
        yield from page.boards(document)
    unread = [line for page in pages for line in page.unread]
    for number, line in unread:
        if _is_mostly_cards(line):
            reason = (
                f"{quote(line)} is not four suits of cards: write each, with a dash for a void."
            )
            yield Skipped(document.at(number), reason)
    if prose := [(number, line) for number, line in unread if not _is_mostly_cards(line)]:
        more = f" and {len(prose) - 1} more" if len(prose) > 1 else ""
        yield Notice(document.at(prose[0][0]), f"The line {quote(prose[0][1])}{more} was not read.")


def _is_mostly_cards(line: str) -> bool:
    """Whether it was surely meant as a hand."""
    cards = re.findall(r"(?i)10|[AKQJT2-9x]", line)
    strangers = re.findall(r"(?i)[^AKQJT0-9x\s.,;/-]", line)
    has_suits = len(re.split(r"[\s.]+", line.strip())) >= 3 and re.search("[AKQJ]", line)
    return 10 <= len(cards) <= 15 and len(strangers) <= 1 and bool(has_suits)


@dataclass(slots=True)
class _Page:
    """The text of one board, or of a list of hands."""

    layout: Layout = field(default_factory=Layout)
    captions: Captions = field(default_factory=Captions)
    unread: list[tuple[int, str]] = field(default_factory=list)

    @property
    def is_bridge(self) -> bool:
        """Columns of numbers can pass for holdings, but not for a likely deal."""
        hands = [hand for band in self.layout.bands for hand in band]
        likely = [hand for hand in hands if hand.size >= 9 or not self.unread]
        has_honours = any(re.search("(?i)[a-z]", "".join(hand.holdings)) for hand in likely)
        return (
            has_honours
            or [hand.size for hand in hands] == [13]
            or any(hand.seat for hand in likely)
            or any(_is_mostly_cards(line) for _, line in self.unread)
            or bool(self.captions.outcomes and not self.unread)
        )

    def boards(self, document: Document) -> Iterator[Reading]:
        bands = self.layout.bands
        if not bands:
            for outcome in self.captions.outcomes:
                draft = Draft(deal=Deal())
                Captions(self.captions.facts, [outcome]).describe(draft)
                yield draft.board()
            return
        deals = list(deals_in(bands))
        for deal in deals:
            try:
                yield self._draft_of(deal, alone=len(deals) == 1).board()
            except KibitzError as error:
                yield Skipped(document.at(deal[0][0].line), str(error))
        if len(deals) > 1 and (self.captions.facts or self.captions.outcomes):
            reason = (
                "It is not clear which of these boards the captions describe, so none was used."
            )
            yield Notice(document.at(bands[0][0].line), reason)

    def _draft_of(self, bands: Bands, *, alone: bool) -> Draft:
        seated = seat(bands)
        draft = Draft(deal=seated.deal)
        if seated.guess:
            draft.warn(seated.guess)
        if seated.spots_assumed:
            draft.doubt(SPOTS_ASSUMED)
        if alone:
            self.captions.describe(draft)
        return draft


def _pages(text: str, first_line: int) -> list[_Page]:
    """A second "Board 8" starts another page."""
    pages = [_Page()]
    for number, line in enumerate(mark_diagram(tidy(text)), first_line):
        if _NEXT_BOARD.match(line) and "number" in pages[-1].captions.facts:
            pages.append(_Page())
        page = pages[-1]
        too_long = len(line) > _LONGEST_LINE
        rest = line if too_long else page.captions.take(line)
        if rest.strip(" ,;.") and (too_long or not page.layout.add(number, rest.rstrip())):
            page.unread.append((number, line))
    for page in pages:
        page.layout.close()
    return pages
