"""The words that fill a question's slots: a pattern for each kind, and what a match means."""

from __future__ import annotations

import re
import unicodedata

from assistant.bridge import Call, Card, Contract, Risk, Seat, Side, Strain, Suit
from assistant.formats.notation import DIGITS
from assistant.formats.typed.phrases import CARD, card_named
from assistant.questions.language.queries import Led, Role, Who

_SYMBOLS = str.maketrans("♠♥♦♣♤♡♢♧–—−’", "shdcshdc---'", "\ufe0e\ufe0f")
_POLITENESS = re.compile(
    r"^(?:(?:please|kibitz|ok(?:ay)?|so|and|now|then|(?:can|could) you|(?:tell|show|give) me),? )+"
    r"|,? (?:please|here|on this (?:deal|board|hand))$"
)

NUMBER = rf"\d{{1,5}}|{'|'.join(DIGITS)}"
SEAT = r"north|east|south|west|[nesw]"
STRAIN = r"spades?|hearts?|diamonds?|clubs?|no[ -]?trumps?|nt|[shdcn]"
BID = rf"([1-7]|{'|'.join(list(DIGITS)[1:8])}) ?({STRAIN})"
CONTRACT = rf"{BID}(?: ?(xx|x|redoubled|doubled))?"
CALL = rf"{BID}|(?:the )?(?:double|redouble)"
ONE_CARD = rf"(?:the )?(?i:{CARD})"
CARDS = rf"{ONE_CARD}(?:(?:,? and |, | |-){ONE_CARD})*"
LED = rf"{ONE_CARD}|(?:an? )?(?:spade|heart|diamond|club|trump)s?|an? [shdc]"
_SIDE = r"(?:n|north)(?: and |[ /-])?(?:s|south)|(?:e|east)(?: and |[ /-])?(?:w|west)"
_ROLES = {
    "declarer": Role.DECLARER,
    "dummy": Role.DUMMY,
    **dict.fromkeys(["they", "them", "opponents"], Role.OPPONENTS),
    "leader": Role.LEADER,
    "opening leader": Role.LEADER,
    **dict.fromkeys(["defence", "defense", "defenders"], Role.DEFENCE),
}
WHO = (
    rf"{_SIDE}|{SEAT}|(?:the )?(?:{'|'.join(_ROLES)})"
    r"|we|us|i|me|anyone|anybody|everyone|either side|each side"
)


def tidy(text: str) -> str:
    """In lower case, with suit symbols as letters, and without politeness or end marks."""
    plain = " ".join(unicodedata.normalize("NFKC", text).translate(_SYMBOLS).lower().split())
    plain = re.sub(r"\b(what|who|where|how)'?s\b", r"\1 is", plain.strip("?!. "))
    plain = re.sub(r"\b(should|could|would)'ve\b", r"\1 have", plain)
    return _POLITENESS.sub("", plain)


def number(text: str) -> int:
    return int(DIGITS.get(text, text))


def seat(text: str) -> Seat:
    return Seat.parse(text)


def who(text: str) -> Who:
    if re.fullmatch(_SIDE, text):
        return Side.NS if text[0] == "n" else Side.EW
    return seat(text) if re.fullmatch(SEAT, text) else _ROLES.get(text.removeprefix("the "))


def strain(text: str) -> Strain:
    return Strain("shdcn".index(text[0]))


def contract(text: str) -> Contract:
    parts = re.fullmatch(CONTRACT, text)
    assert parts
    level, named, risk = parts.groups()
    doubles = {None: 0, "x": 1, "doubled": 1}.get(risk, 2)
    return Contract(number(level), strain(named), Risk(doubles))


def call(text: str) -> Call:
    if text.endswith("double"):
        return Call.parse("XX" if text.endswith("redouble") else "X")
    return Call.parse(str(contract(text)))


def card(text: str) -> Card:
    return card_named(text.removeprefix("the "))


def led(text: str) -> Led:
    if re.fullmatch(ONE_CARD, text):
        return card(text)
    suit = text.split()[-1]
    return "trump" if suit.startswith("trump") else Suit("shdc".index(suit[0]))
