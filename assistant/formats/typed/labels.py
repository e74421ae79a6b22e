"""The words in a line that may name whose hand is beside them."""

from __future__ import annotations

import re
from dataclasses import dataclass

from assistant.bridge import Seat
from assistant.formats.typed.honours import LETTERS
from assistant.formats.typed.tidying import SEAT, SEAT_WORDS, SYMBOLS

_FLAGS = re.IGNORECASE
ROLES = {
    **dict.fromkeys(["me", "my hand", "you", "your hand", "declarer"], Seat.SOUTH),
    **{"partner": Seat.NORTH, "dummy": Seat.NORTH, "lho": Seat.WEST, "rho": Seat.EAST},
}
"""Where each sits, unless the text has the writer or declarer somewhere other than South."""

_SEATS = {**SEAT_WORDS, **ROLES, "o": Seat.EAST}
_ANY = f"{SEAT}|o"
_RANKS = rf"(?:KN|[-{LETTERS}])+"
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
    _FLAGS | re.VERBOSE,
)
_MOST_IN_A_LINE = 32  # more could not each have a hand, and are slow to try
_ONLY_SEATS = re.compile(rf"(?: *\b(?:{_ANY})\b)+ *", _FLAGS)
_BARE = re.compile(rf"(?: *\b[NWOZ]\b| +E\b)+| *[ES](?= *$|(?: +{_RANKS}){{4}}$)", _FLAGS)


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
