"""The figures in a call's explanation: "15-17", "5+ !S", "0-1 hearts"."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from assistant.bridge import Suit

_SUIT_WORDS = {
    Suit.SPADES: "!s|♠|spades?|sp?",
    Suit.HEARTS: "!h|♥|hearts?|h",
    Suit.DIAMONDS: "!d|♦|diamonds?|d",
    Suit.CLUBS: "!c|♣|clubs?|cl?",
}
_AMOUNT = r"(?P<figure>\d\d?)(?:\s?[-–]\s?(?P<to>\d\d?)|(?P<open>[+-]))?"
_UNITS = "|".join(
    [
        *(f"(?P<{suit}>{words})" for suit, words in _SUIT_WORDS.items()),
        "(?P<points>hcps?|pts|points?)",
        "(?P<other>total|playing|pt|controls?|losers?|tricks?)",
    ]
)
_FIGURES = re.compile(rf"(?<![\w-]){_AMOUNT}(?![\d-])\s*(?:cards?\s*)?(?:(?:{_UNITS})(?![a-z]))?")
# From one of these words on, a clause denies, asks or speaks of something else.
_NO_PROMISE = re.compile(
    r"\b(no|not|denies|without|ask\w*|may|might|can|could|partner"
    r"|rkc\w*|blackwood|key\w*)\b[^,;]*"
)
_FEWEST_BARE_POINTS = 8  # with no unit, "5-5" and "4+" are lengths of unnamed suits


class Promise(NamedTuple):
    suit: Suit | None
    """`None` for Work points."""
    least: int | None
    most: int | None


def promises(explanation: str) -> Iterator[Promise]:
    """Only what is plain. An explanation that offers alternatives promises nothing."""
    text = explanation.lower()
    if re.search(r"\bor\b|/", text):
        return
    for match in _FIGURES.finditer(_NO_PROMISE.sub("", text)):
        suit = next((suit for suit in _SUIT_WORDS if match[str(suit)]), None)
        figure = int(match["figure"])
        if match["to"]:
            promise = Promise(suit, figure, int(match["to"]))
        elif match["open"]:
            promise = Promise(suit, *((figure, None) if match["open"] == "+" else (None, figure)))
        else:
            continue  # "4S" is as likely a bid as a length
        highest = promise.most or figure
        is_points = match["points"] or (highest >= _FEWEST_BARE_POINTS and not match["other"])
        if figure <= highest and (highest <= 13 if suit else is_points):
            yield promise
