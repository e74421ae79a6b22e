"""The cards in a piece of a line: whole hands, or one row of a diagram."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from assistant.formats.typed.honours import LETTERS, ranks_of
from assistant.formats.typed.tidying import SYMBOLS, mark_line

_RANKS = rf"(?:KN|[-{LETTERS}])+"
_FLAGS = re.IGNORECASE
_MARKED = re.compile(
    rf"([{SYMBOLS}])(?:[ :=]*(?:-?(\w[^\s,;./?!(){SYMBOLS}]*(?:[, ]{_RANKS}(?!\w))*)|-+))?", _FLAGS
)
_DOTTED = re.compile(r"(?<![\w.-])[-\w]*(?:\.[-\w]*){3,4}")
_FOUR_PLACES = re.compile(rf"(?<!\S)(?:(?:{_DOTTED.pattern}|-)(?: +|$|(?=[,;?]))){{4}}")
_FOUR_WORDS = re.compile(rf"(?<![^\s:])(?=({_RANKS}(?: {_RANKS}){{3}})(?!\w|\.\w))", _FLAGS)
_ONLY_RANKS = re.compile(rf"(?:KN|[-{LETTERS}\s,;/.])+", _FLAGS)
_SPACES = r"(?:(?<!\s)\s++)?"  # from their start only, or each of a long run would be tried
_GAPS = (rf"{_SPACES}[,;/]\s*", r"\s{2,}", r"\s+", r"[\s,;/]+", rf"{_SPACES}-\s*")
_FEWEST_IN_A_HAND = 9  # and more than in any likely suit


@dataclass(frozen=True, slots=True)
class Span:
    """A hand's four holdings, and the columns that they take up."""

    start: int
    end: int
    holdings: list[str]


@dataclass(frozen=True, slots=True)
class Cell:
    """One holding in a row of a diagram."""

    start: int
    end: int
    suit: int | None
    ranks: str


def hands_along(text: str) -> list[Span]:
    marked = mark_line(text)
    if sum(symbol in marked for symbol in SYMBOLS) > 1 and (hands := _marked_hands(marked)):
        if len(marked) != len(text):  # the suits came after their cards, and were all there was
            return [Span(_indent(text), len(text), hand.holdings) for hand in hands]
        is_sentence = re.search("(?i)[FGILMOPUWY]", marked)
        if not is_sentence or _cards(h for hand in hands for h in hand.holdings) > 8:
            return hands
    if not _ONLY_RANKS.fullmatch(text):
        return _dotted_hands(text, fewest=13) or _hand_among_words(text)
    if text.count(".") == 3:
        return [Span(_indent(text), len(text), text.strip(" ,;").split("."))]
    return _dotted_hands(text, fewest=0) or _spaced_hands(text)


def _dotted_hands(text: str, fewest: int) -> list[Span]:
    dotted = [m for m in _DOTTED.finditer(text) if not re.fullmatch(r"(?:[a-z]+)?\.+", m[0])]
    if not dotted or _cards(found[0] for found in dotted) < fewest:
        return []
    deal = _FOUR_PLACES.search(text)
    if deal and deal.start() <= dotted[0].start() and dotted[-1].end() <= deal.end():
        places = deal[0].split()  # as in PBN, a dash keeps the place of an unknown hand
        return [Span(*deal.span(), [""] * 4 if p == "-" else _four(p.split("."))) for p in places]
    return [Span(*found.span(), _four(found[0].split("."))) for found in dotted]


def _spaced_hands(text: str) -> list[Span]:
    for gap in _GAPS:
        holdings = re.split(gap, text.strip(" ,;."))
        fours = [holdings[at : at + 4] for at in range(0, len(holdings), 4)]
        if len(holdings) % 4 == 0 and all(_cards(hand) >= _FEWEST_IN_A_HAND for hand in fours):
            return [Span(_indent(text), len(text), hand) for hand in fours]
    return []


def _hand_among_words(text: str) -> list[Span]:
    """In a sentence, only four holdings of thirteen cards with an honour are surely a hand."""
    hands = [
        Span(*found.span(1), found[1].split())
        for found in _FOUR_WORDS.finditer(text)
        if _cards([found[1]]) == 13 and re.search(r"[AKQJ]|[akqj][\dx]", found[1])
    ]
    return hands if len(hands) == 1 else []


def _four(holdings: list[str]) -> list[str]:
    """Without a spare dot. A fifth holding stays in the clubs, where it will be refused."""
    return [*holdings[:3], ".".join(holdings[3:]).rstrip(".")]


def _cards(holdings: Iterable[str]) -> int:
    return sum(len(ranks_of(holding)) for holding in holdings)


def _indent(text: str) -> int:
    return len(text) - len(text.lstrip())


def _marked_cells(text: str) -> Iterator[Cell]:
    """A symbol in a bid, or before a word, marks no holding."""
    end = 0
    for found in _MARKED.finditer(text):
        ranks = found[2] or ""
        in_bid = found.start() > end and text[found.start() - 1] in "1234567"
        is_word = re.fullmatch("[A-Za-z][a-z]+", ranks) and not _ONLY_RANKS.fullmatch(ranks)
        if not in_bid:
            end = found.end(1) if is_word else found.end()
            yield Cell(found.start(), end, SYMBOLS.index(found[1]), "" if is_word else ranks)


def _marked_hands(text: str) -> list[Span]:
    """Words end a hand. So does a suit that comes round again, unless cards come one by one."""
    cells = list(_marked_cells(text))
    one_by_one = len(cells) <= 14 and all(_cards([cell.ranks]) == 1 for cell in cells)
    runs: list[list[Cell]] = []
    for cell in cells:
        run = runs[-1] if runs else []
        again = not one_by_one and any(cell.suit == earlier.suit for earlier in run)
        if not run or again or re.search(r"\b(?!and\b)\w", text[run[-1].end : cell.start]):
            runs.append([])
        runs[-1].append(cell)
    return [
        Span(
            run[0].start,
            run[-1].end,
            ["".join(cell.ranks for cell in run if cell.suit == suit) for suit in range(4)],
        )
        for run in runs
        if len(run) > 1 or _cards([run[0].ranks]) == 13
    ]


def cells_along(text: str) -> list[Cell]:
    """The holdings in a row of a diagram."""
    if re.search(rf"(?:^ ?|  )[{SYMBOLS}]", text):
        return list(_marked_cells(text))
    if not _ONLY_RANKS.fullmatch(text) or re.search("[,;/.]", text):
        return []
    spaced = not re.search(r"\S\S", re.sub("(?i)10|kn", "T", text))
    cells = re.finditer(r"\S+(?: \S+)*" if spaced else r"\S+", text)
    row = [Cell(*cell.span(), None, cell[0]) for cell in cells]
    return row if len(row) <= 2 else []
