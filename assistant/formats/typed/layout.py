"""Where the hands are in typed text: along a line, or down the columns of a diagram."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from assistant.bridge import Seat
from assistant.formats.typed.honours import LETTERS, Written, ranks_of
from assistant.formats.typed.tidying import SEAT, SEAT_WORDS, SYMBOLS, mark_line

_RANKS = rf"(?:KN|[-{LETTERS}])+"
_FLAGS = re.IGNORECASE
_LABEL = re.compile(
    rf"""(?<![\w.{SYMBOLS}])(?P<seat>{SEAT})(?:
        (?<=\w\w\w)\b(?:\ *\([^()]*\))?\ *[:=]?                # a word
      | (?!\ ?[:=]?[-\s,{LETTERS}]*?\bH\ ?[:=])\ ?[:=]         # "S:", unless "H:" comes next
      | (?=\ +(?:♠|S\ ?[-:{LETTERS}].*C|[-\w]*\.[-\w]*\.))     # a bare letter before a hand
    )""",
    _FLAGS | re.VERBOSE,
)
_BARE_LABELS = re.compile(rf"(?: *\b[NW]\b| +E\b)+| *[ES](?= *$|(?: +{_RANKS}){{4}}$)", _FLAGS)
_MARKED = re.compile(
    rf"([{SYMBOLS}])[ :=]*(\w[^\s,;./?!(){SYMBOLS}]*(?:[, ]{_RANKS}(?!\w))*)?", _FLAGS
)
_DOTTED = re.compile(r"(?<![\w.-])[-\w]*(?:\.[-\w]*){3,4}")
_ONLY_RANKS = re.compile(rf"(?:KN|[-{LETTERS}\s,;/.])+", _FLAGS)
_FEWEST_IN_A_HAND = 9  # and more than in any likely suit


@dataclass(slots=True)
class Placed:
    """A hand, and where it was written."""

    line: int
    column: int
    holdings: list[str] = field(default_factory=lambda: [""] * 4)
    seat: Seat | None = None

    @property
    def written(self) -> Written:
        return tuple(self.holdings)

    @property
    def size(self) -> int:
        return sum(len(ranks_of(holding)) for holding in self.holdings)


@dataclass(frozen=True, slots=True)
class _Cell:
    """One holding in a row of a diagram."""

    column: int
    suit: int | None
    ranks: str


class Layout:
    """Fed a line at a time. `bands` are the hands that stand side by side, from top to bottom."""

    def __init__(self) -> None:
        self.bands: list[list[Placed]] = []
        self.labels: list[Seat] = []
        """Those that no hand has followed yet."""
        self._rows: list[tuple[int, list[_Cell]]] = []

    def add(self, number: int, line: str) -> bool:
        """Take the line's labels and cards, and say whether it had any."""
        pieces = list(_pieces(line))
        cells: list[_Cell] = []
        labels: list[Seat] = []
        found = False
        for seat, column, text in pieces:
            labels += [seat] if seat else []
            if hands := _hands_along(mark_line(text)):
                self.close()
                self.labels += labels
                self._place([Placed(number, column + at, hand) for at, hand in hands])
                labels, found = [], True
            else:
                cells += _cells(text, column)
        if labels or (cells and self._starts_band(cells)):
            self.close()
        if cells or found or not any(len(text.split()) > 2 for _, _, text in pieces):
            self.labels += labels  # otherwise they are words in a sentence
            found = found or bool(labels)
        if cells:
            self._rows.append((number, cells))
        return found or bool(cells)

    def _starts_band(self, cells: list[_Cell]) -> bool:
        last = self._rows[-1][1][0].suit if self._rows else None
        suit = cells[0].suit
        return len(self._rows) == 4 or (suit is not None and last is not None and suit <= last)

    def close(self) -> None:
        """Finish the hands whose rows have been gathered."""
        rows, self._rows = self._rows, []
        if not rows:
            return
        hands = [Placed(rows[0][0], cell.column) for cell in max((c for _, c in rows), key=len)]
        for position, (_, cells) in enumerate(rows):
            for at, cell in enumerate(cells):
                nearest = min(hands, key=lambda hand: abs(hand.column - cell.column))
                hand = hands[at] if len(cells) == len(hands) else nearest
                hand.holdings[position if cell.suit is None else cell.suit] += cell.ranks
        if len(rows) > 2:  # fewer are stray numbers, or a suit named in a sentence
            self._place(hands)

    def _place(self, hands: list[Placed]) -> None:
        if len(self.labels) == 1:  # as in PBN, the other hands follow clockwise
            self.labels = [self.labels[0].after(turn) for turn in range(len(hands))]
        for hand, seat in zip(hands, self.labels[-len(hands) :], strict=False):
            hand.seat = seat
        self.labels = []
        if self.bands and self.bands[-1][0].line == hands[0].line:
            self.bands[-1] += hands
        else:
            self.bands.append(hands)


def _pieces(line: str) -> Iterator[tuple[Seat | None, int, str]]:
    """The line cut at its labels: each piece's seat, column and text."""
    labels = [(found["seat"], found.span()) for found in _LABEL.finditer(line)]
    if not labels and (bare := _BARE_LABELS.match(line)):
        labels = [(letter[0], letter.span()) for letter in re.finditer(r"\w", bare[0])]
    seat, at = None, 0
    for word, (start, end) in labels:
        yield seat, at, line[at:start]
        seat, at = SEAT_WORDS.get(word.lower()), end
    yield seat, at, line[at:]


def _hands_along(text: str) -> list[tuple[int, list[str]]]:
    """The whole hands in a piece of a line: each one's column and holdings."""
    if sum(symbol in text for symbol in SYMBOLS) > 1:
        hands = list(_marked_hands(text))
        is_sentence = re.search("(?i)[FGILMOPUWY]", text)
        return hands if not is_sentence or _cards(h for _, hand in hands for h in hand) > 8 else []
    if text.count(".") == 3 and _ONLY_RANKS.fullmatch(text):
        return [(len(text) - len(text.lstrip()), text.strip(" ,;").split("."))]
    dotted = [found for found in _DOTTED.finditer(text) if found[0].strip(".")]
    if dotted and (_ONLY_RANKS.fullmatch(text) or _cards(d[0] for d in dotted) > 12):
        words = text.split()
        if len(words) == 4 and all(word == "-" or _DOTTED.fullmatch(word) for word in words):
            return [(0, [""] * 4 if word == "-" else _four(word.split("."))) for word in words]
        return [(found.start(), _four(found[0].split("."))) for found in dotted]
    if _ONLY_RANKS.fullmatch(text) and _cards([re.sub(r"[-,;/.]", "", text)]) >= _FEWEST_IN_A_HAND:
        for gap in (r"\s*[,;/]\s*", r"\s{2,}", r"\s+", r"[\s,;/]+", r"\s*-\s*"):
            holdings = re.split(gap, text.strip(" ,;."))
            fours = [holdings[at : at + 4] for at in range(0, len(holdings), 4)]
            if len(holdings) % 4 == 0 and all(_cards(hand) >= _FEWEST_IN_A_HAND for hand in fours):
                return [(len(text) - len(text.lstrip()), hand) for hand in fours]
    return []


def _four(holdings: list[str]) -> list[str]:
    """Without a spare dot. A fifth holding stays in the clubs, where it will be refused."""
    return [*holdings[:3], ".".join(holdings[3:]).rstrip(".")]


def _cards(holdings: Iterable[str]) -> int:
    return sum(len(ranks_of(holding)) for holding in holdings)


def _marked_hands(text: str) -> Iterator[tuple[int, list[str]]]:
    """A suit that comes round again starts another hand, unless cards are listed one by one."""
    marked = list(_MARKED.finditer(text))
    one_by_one = len(marked) <= 14 and all(_cards([found[2] or ""]) == 1 for found in marked)
    column, holdings, seen = marked[0].start(), [""] * 4, set[int]()
    for found in marked:
        suit = SYMBOLS.index(found[1])
        if suit in seen and not one_by_one:
            yield column, holdings
            column, holdings, seen = found.start(), [""] * 4, set()
        holdings[suit] += found[2] or ""
        seen.add(suit)
    yield column, holdings


def _cells(text: str, column: int) -> list[_Cell]:
    """The holdings in a row of a diagram."""
    if text.lstrip()[:1] in tuple(SYMBOLS):
        marked = _MARKED.finditer(text)
        return [_Cell(column + m.start(), SYMBOLS.index(m[1]), m[2] or "") for m in marked]
    if not _ONLY_RANKS.fullmatch(text) or re.search("[,;/.]", text):
        return []
    spaced = not re.search(r"\S\S", re.sub("(?i)10|kn", "T", text))
    cells = re.finditer(r"\S+(?: \S+)*" if spaced else r"\S+", text)
    row = [_Cell(column + cell.start(), None, cell[0]) for cell in cells]
    return row if len(row) <= 2 else []
