"""What one line holds: whole hands or a row of a diagram, and the labels that say whose."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from assistant.bridge import Seat
from assistant.formats.typed.spelling import LETTERS, SEAT, SEAT_WORDS, SYMBOLS, mark_line, ranks_of

_RANKS = rf"(?:KN|[-{LETTERS}])+"
_MARKED = re.compile(
    rf"([{SYMBOLS}])(?:[ :=]*(?:-?(\w[^\s,;./?!(){SYMBOLS}]*(?:[, ]{_RANKS}(?!\w))*)|-+))?",
    re.IGNORECASE,
)
_DOTTED = re.compile(r"(?<![\w.-])[-\w]*(?:\.[-\w]*){3,4}")
_FOUR_PLACES = re.compile(rf"(?<!\S)(?:(?:{_DOTTED.pattern}|-)(?: +|$|(?=[,;?]))){{4}}")
_FOUR_WORDS = re.compile(rf"(?<![^\s:])(?=({_RANKS}(?: {_RANKS}){{3}})(?!\w|\.\w))", re.IGNORECASE)
_ONLY_RANKS = re.compile(rf"(?:KN|[-{LETTERS}\s,;/.])+", re.IGNORECASE)
_SPACES = r"(?:(?<!\s)\s++)?"  # from their start only, or each of a long run would be tried
_GAPS = (rf"{_SPACES}[,;/]\s*", r"\s{2,}", r"\s+", r"[\s,;/]+", rf"{_SPACES}-\s*")
_FEWEST_IN_A_HAND = 9  # and more than in any likely suit

ROLES = {
    **dict.fromkeys(["me", "my hand", "you", "your hand", "declarer"], Seat.SOUTH),
    **{"partner": Seat.NORTH, "dummy": Seat.NORTH, "lho": Seat.WEST, "rho": Seat.EAST},
}
"""Where each sits, unless the text has the writer or declarer somewhere other than South."""

_SEATS = {**SEAT_WORDS, **ROLES, "o": Seat.EAST}
_ANY = f"{SEAT}|o"
_LABEL = re.compile(
    rf"""[(\[](?P<bracketed>{_ANY})[)\]]
    | (?<![\w.{SYMBOLS}])(?<!\w[-/])(?<!\bby\ )(?<!against\ )(?<!opposite\ )
    (?:(?:you\ are|i\ am|i\ was|as|sitting)\ )?(?P<seat>{_ANY})(?:
        (?<=\w\w\w)\b(?:\ \((?:you|me|partner)\))?             # a word
        (?:(?:['’]s)?\ hand\b|,?(?:\ and)?(?:\ you|\ i)?\ (?:has|have|holds?|held)\b)?
        (?:\ ?(?P<aside>\([^()]*\)))?(?:\ *[:=])?
      | (?!\ ?[:=]?[-\s,{LETTERS}]*?\bH\ ?[:=])\ ?[:=]         # "S:", unless "H:" comes next
      | (?=\ +(?:♠|S\ ?[-:{LETTERS}].*C|[-\w]*\.[-\w]*\.))     # a bare letter before a hand
    )
    | (?<![\w(.-])(?P<role>{"|".join(map(re.escape, ROLES))})
      (?:(?:['’]s\ hand|\ has|\ holds)\b:?|\ *:|(?=\ *$|\ \ |\ ♠|\ [-\w]*\.[-\w]*\.))""",
    re.IGNORECASE | re.VERBOSE,
)
_MOST_IN_A_LINE = 32  # more could not each have a hand, and are slow to try
_ONLY_SEATS = re.compile(rf"(?: *\b(?:{_ANY})\b)+ *", re.IGNORECASE)
_BARE = re.compile(rf"(?: *\b[NWOZ]\b| +E\b)+| *[ES](?= *$|(?: +{_RANKS}){{4}}$)", re.IGNORECASE)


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


@dataclass(frozen=True, slots=True)
class Label:
    seat: Seat
    is_o: bool
    """An O is Ost or Oost, as `seat` has it, or else Ouest."""
    line: int
    start: int
    text: str
    aside: str = ""
    """What follows in brackets, such as a player's name."""
    role: str | None = None
    """One of `ROLES`, when the label is that and not a seat."""

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def is_bracketed(self) -> bool:
        return self.text[0] in "(["


def labels_in(number: int, line: str) -> list[Label]:
    found = [
        (m["seat"] or m["bracketed"] or m["role"], m.start(), m[0], m["aside"] or "")
        for m in _LABEL.finditer(line)
    ]
    if bare := _ONLY_SEATS.fullmatch(line) or (not found and _BARE.match(line)):
        found = [(word[0], word.start(), word[0], "") for word in re.finditer(r"\w+", bare[0])]
    if len(found) > _MOST_IN_A_LINE:
        return []
    return [
        Label(
            _SEATS[name], name == "o", number, start, text, aside, name if name in ROLES else None
        )
        for word, start, text, aside in found
        if (name := word.lower()) in _SEATS
    ]
