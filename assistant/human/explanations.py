"""Explanations of calls: the figures in them, and a form fit to show where nobody may be named.

Any word may be the name of someone whom the record does not list. So an explanation is shown whole
only if all its words are known to be bridge's. Of any other, only the figures are.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from assistant.bridge import Auction, Board, Suit
from assistant.bridge.names import unaccented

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
_SHOWS_NOTHING = re.compile(
    r"\b(no|not|denies|without|ask\w*|may|might|can|could|partner"
    r"|rkc\w*|blackwood|key\w*)\b[^,;]*"
)
_FEWEST_BARE_POINTS = 8  # with no unit, "5-5" and "4+" are lengths of unnamed suits

_WORDS = """
    a about after all also and any are as at be below better both but by can could either else for
    from has have if in is it least less like likely may maybe might more most no non not of on only
    or other out over perhaps plus possible possibly some than the to twice usually very with
    without one two three four five six seven first second third fourth c d h s n m x xx f p cl sp
    nt club clubs diamond diamonds heart hearts spade spades notrump trump trumps maj major majors
    minor minors suit suits suited suiter card cards hand ace aces kings queen key keycard keycards
    hcp hcps hp pt pts point points total values trick tricks control controls min minimum max
    maximum range bal balanced unbal unbalanced semi shape distribution length longer shortage
    shortness single singleton doubleton void stop stopper stoppers partial fit supp support good
    bad best weak wk str strong intermediate mixed limit limited positive neg negative nat natural
    art artificial forc force forced forces forcing gf fg nf inv invit invite invitational game slam
    try interest pass double dbl redouble rdbl takeout penalty bid biddable rebid rebids rebiddable
    cue cuebid raise jump shift reverse simple free new level lead play opener opening responder
    response overcall partner opponents preempt preemptive competitive balancing signoff correct
    choice waiting alert alerted ask asks asking show shows showing denies transfer trf xfer
    completed relay puppet splinter spl checkback inverted unusual quantitative exclusion multi
    canape polish precision texas rkc rkcb bergen blackwood cappelletti drury flannery gerber jacoby
    landy lebensohl michaels smolen stayman
"""
_OF_BRIDGE = frozenset(_WORDS.split())
_WORD = re.compile(r"[^\W\d_]+|\d{3,}")  # a long number may be a member's
_LONGEST_INITIALS = 2


class ShownRange(NamedTuple):
    suit: Suit | None
    """`None` for Work points."""
    least: int | None
    most: int | None


def ranges_shown(explanation: str) -> Iterator[ShownRange]:
    """Only what is plain. An explanation that offers alternatives promises nothing."""
    text = explanation.lower()
    if re.search(r"\bor\b|/", text):
        return
    for match in _FIGURES.finditer(_SHOWS_NOTHING.sub("", text)):
        suit = next((suit for suit in _SUIT_WORDS if match[str(suit)]), None)
        figure = int(match["figure"])
        if match["to"]:
            shown = ShownRange(suit, figure, int(match["to"]))
        elif match["open"]:
            shown = ShownRange(suit, *((figure, None) if match["open"] == "+" else (None, figure)))
        else:
            continue  # "4S" is as likely a bid as a length
        highest = shown.most or figure
        is_points = match["points"] or (highest >= _FEWEST_BARE_POINTS and not match["other"])
        if figure <= highest and (highest <= 13 if suit else is_points):
            yield shown


def nameless_auction(board: Board) -> Auction | None:
    """An explanation that has lost its words ends in "…"."""
    if not (board.auction and board.auction.alerts):
        return board.auction
    names = unaccented(" ".join(player.name for player in board.players if player))
    seated = {word for word in _WORD.findall(names) if len(word) > _LONGEST_INITIALS}

    def shown(explanation: str) -> str:
        words = set(_WORD.findall(unaccented(explanation)))
        if words <= _OF_BRIDGE and not words & seated:
            return explanation
        return ", ".join([*_figures(explanation), "…"])

    alerts = (replace(each, explanation=shown(each.explanation)) for each in board.auction.alerts)
    return replace(board.auction, alerts=tuple(alerts))


def _figures(explanation: str) -> Iterator[str]:
    for suit, least, most in ranges_shown(explanation):
        amount = f"{least}+" if most is None else f"{least or 0}-{most}"
        yield f"{amount} {'points' if suit is None else suit.symbol}"
