"""What a USEBIO result takes from the event, session, section, match and board around it."""

from __future__ import annotations

import datetime
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from assistant.bridge import SUITS, Deal, Player, Seat, Side
from assistant.errors import AmbiguousError
from assistant.formats import notation
from assistant.formats.readers.usebio.tree import text_of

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
    pairs: Mapping[str, list[Element]] = field(default_factory=dict)
    hand_set: Mapping[str, list[Element]] = field(default_factory=dict)

    def inside(self, element: Element) -> Scope:
        facts = {name: value for name in _FACTS if (value := text_of(element, name))}
        boards = element.findall("HANDSET/BOARD") or element.findall(".[HAND]")
        return Scope(
            {**self.facts, **facts},
            _by_number(element.iterfind("PARTICIPANTS//PAIR"), "PAIR_NUMBER") or self.pairs,
            _by_number(boards, "BOARD_NUMBER") or self.hand_set,
        )

    @property
    def number(self) -> str | None:
        return self.facts.get("BOARD_NUMBER", "").lstrip("0") or None

    @property
    def date(self) -> datetime.date | None:
        """The standard puts the day first."""
        text = self.facts.get("DATE", "")
        return notation.date_of(re.sub(r"^(\d\d?)\D(\d\d?)\D(\d{4})", r"\3-\2-\1", text))

    @property
    def scoring(self) -> str | None:
        """The boards' own method stands, though a Butler event calls its boards just IMPs."""
        event = notation.scoring_of(self.facts.get("EVENT_TYPE", ""))
        method = self.facts.get("BOARD_SCORING_METHOD", "").upper()
        if not method or (method, event) == ("IMPS", "Butler"):
            return event
        return notation.scoring_of(method) or method.replace("_", " ").capitalize()

    def pair(self, side: Side) -> tuple[Player | None, Player | None]:
        """With two winners, North-South and East-West each have a pair of the same number."""
        pairs = self.pairs.get(self.facts.get(f"{side}_PAIR_NUMBER", "").lstrip("0"), [])
        numbered_by_side = self.facts.get(f"{side}_PAIR_NUMBER", "").isdigit() and (
            len(pairs) > 1 or self.facts.get("WINNER_TYPE") == "2"
        )
        if numbered_by_side:
            pairs = [p for p in pairs if _direction(p) in ("", str(side))]
        players = pairs[0].findall("PLAYER") if len(pairs) == 1 else []
        if len(players) != 2:  # with a substitute listed, it is not known who played this board
            return None, None
        return _player(players[0]), _player(players[1])

    def deal(self) -> Deal | None:
        """Raises one of our errors if the hand set has a bad deal, or two, for this board."""
        deals = {_deal(board) for board in self.hand_set.get(self.number or "", [])}
        if len(deals) > 1:
            raise AmbiguousError("The hand set has different deals under this board's number.")
        return next(iter(deals), None)


def _by_number(elements: Iterable[Element], name: str) -> dict[str, list[Element]]:
    numbered = defaultdict(list)
    for element in elements:
        if number := text_of(element, name).lstrip("0"):
            numbered[number].append(element)
    return dict(numbered)


def _direction(pair: Element) -> str:
    return re.sub(r"[^A-Z]", "", text_of(pair, "DIRECTION").upper())


def _player(element: Element) -> Player | None:
    player = notation.player_of(text_of(element, "PLAYER_NAME"))
    number = text_of(element, "NATIONAL_ID_NUMBER")
    has_number = re.search("[1-9]", number)  # visitors share "0", or a word
    return Player(player.name, number) if player and has_number else player


def _deal(board: Element) -> Deal:
    hands = {
        Seat.parse(text_of(hand, "DIRECTION")[:20]): ".".join(text_of(hand, s.name) for s in SUITS)
        for hand in board.iterfind("HAND")
    }
    return notation.deal_of(hands, lambda hand: notation.hand_of(hand.replace(" ", "").split(".")))
