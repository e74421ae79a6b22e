"""What a USEBIO result takes from the event, session, section, match and board around it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias
from xml.etree.ElementTree import Element

from assistant.bridge import SUITS, Deal, Player, Seat, Side
from assistant.errors import AmbiguousError, KibitzError
from assistant.formats import awards, notation
from assistant.formats.readers.usebio.tree import text_of

Pair: TypeAlias = tuple[Player | None, Player | None]

_NOBODY: Pair = (None, None)
_FACTS = (
    "EVENT_DESCRIPTION",
    "EVENT_TYPE",
    "BOARD_SCORING_METHOD",
    "DATE",
    "WINNER_TYPE",
    "BOARD_NUMBER",
    "NS_PAIR_NUMBER",
    "EW_PAIR_NUMBER",
)


@dataclass(frozen=True, slots=True)
class Scope:
    """The innermost statement wins: each section numbers its own pairs."""

    facts: Mapping[str, str] = field(default_factory=dict)
    pairs: Mapping[str, Mapping[str, Pair]] = field(default_factory=dict)
    """By number, and then by direction."""
    hand_set: Mapping[str, Deal | KibitzError] = field(default_factory=dict)
    top: float = 0
    """The matchpoints that the two sides of a played result share on this board."""

    def inside(self, element: Element) -> Scope:
        facts = {name: value for name in _FACTS if (value := text_of(element, name))}
        boards = element.findall("HANDSET/BOARD") or element.findall(".[HAND]")
        return Scope(
            {**self.facts, **facts},
            _pairs(element.iterfind("PARTICIPANTS//PAIR")) or self.pairs,
            _deals(boards) or self.hand_set,
            _top(element.iterfind("TRAVELLER_LINE[CONTRACT]")) or self.top,
        )

    @property
    def number(self) -> str | None:
        return self.facts.get("BOARD_NUMBER", "").lstrip("0") or None

    @property
    def scoring(self) -> str | None:
        """The boards' own method stands, though a Butler event calls its boards just IMPs."""
        event = notation.scoring_of(self.facts.get("EVENT_TYPE", ""))
        method = self.facts.get("BOARD_SCORING_METHOD", "").upper()
        if not method or (method, event) == ("IMPS", "Butler"):
            return event
        return notation.scoring_of(method) or method.replace("_", " ").capitalize()

    def pair(self, side: Side) -> Pair:
        """With two winners, North-South and East-West each have a pair of the same number."""
        number = self.facts.get(f"{side}_PAIR_NUMBER", "")
        pairs = self.pairs.get(number.lstrip("0"), {})
        if number.isdigit() and (len(pairs) > 1 or self.facts.get("WINNER_TYPE") == "2"):
            pairs = {way: pairs[way] for way in ("", str(side)) if way in pairs}
        return next(iter(pairs.values())) if len(pairs) == 1 else _NOBODY

    def deal(self) -> Deal | None:
        """Raises one of our errors if the hand set has a bad deal, or two, for this board."""
        deal = self.hand_set.get(self.number or "")
        if isinstance(deal, KibitzError):
            raise deal.with_traceback(None)
        return deal


def matchpoints_of(line: Element) -> tuple[str, str]:
    return text_of(line, "NS_MATCH_POINTS"), text_of(line, "EW_MATCH_POINTS")


def _top(lines: Iterable[Element]) -> float:
    played = (line for line in lines if notation.integer_of(text_of(line, "SCORE")))
    return next((sum(awards.numbers_of(*matchpoints_of(line))) for line in played), 0)


def _pairs(elements: Iterable[Element]) -> dict[str, dict[str, Pair]]:
    pairs: dict[str, dict[str, Pair]] = {}
    for element in elements:
        if number := text_of(element, "PAIR_NUMBER").lstrip("0"):
            ways = pairs.setdefault(number, {})
            way = re.sub(r"[^A-Z]", "", text_of(element, "DIRECTION").upper())
            players = element.findall("PLAYER")
            # With a substitute listed, or two pairs alike, it is not known who played a board.
            is_clear = len(players) == 2 and way not in ways
            ways[way] = (_player(players[0]), _player(players[1])) if is_clear else _NOBODY
    return pairs


def _player(element: Element) -> Player | None:
    name, number = text_of(element, "PLAYER_NAME"), text_of(element, "NATIONAL_ID_NUMBER")
    return notation.player_of(name, number)


def _deals(boards: Iterable[Element]) -> dict[str, Deal | KibitzError]:
    deals: dict[str, Deal | KibitzError] = {}
    for board in boards:
        if number := text_of(board, "BOARD_NUMBER").lstrip("0"):
            try:
                if deals.setdefault(number, deal := _deal(board)) != deal:
                    raise AmbiguousError(
                        "The hand set has different deals under this board's number."
                    )
            except KibitzError as error:
                deals[number] = error
    return deals


def _deal(board: Element) -> Deal:
    hands = {
        Seat.parse(text_of(hand, "DIRECTION")[:20]): ".".join(text_of(hand, s.name) for s in SUITS)
        for hand in board.iterfind("HAND")
    }
    return notation.deal_of(hands, lambda hand: notation.hand_of(hand.replace(" ", "").split(".")))
