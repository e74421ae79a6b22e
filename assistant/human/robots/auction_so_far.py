"""An auction in progress, and what each player's calls have told the whole table."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum, auto

from assistant.bridge import (
    CALLS,
    PASS,
    SEATS,
    STRAINS,
    SUITS,
    Alert,
    Auction,
    Call,
    Hand,
    Seat,
    Strain,
)
from assistant.evaluation.honours import work

BIDS = {call.bid: call for call in CALLS if call.bid}


class Ask(Enum):
    """What a call requires of partner."""

    NOTHING = auto()
    ANY_BID = auto()
    TAKEOUT = auto()
    STAYMAN = auto()
    TRANSFER = auto()
    WAITING = auto()


@dataclass(frozen=True, slots=True)
class Cards:
    """A hand as a bidder counts it. Suits are numbered as strains are."""

    points: int
    lengths: tuple[int, ...]
    honours: tuple[int, ...]
    """Points in each suit."""

    @classmethod
    def of(cls, hand: Hand) -> Cards:
        honours = tuple(int(work.of_holding(hand.holding(suit))) for suit in SUITS)
        return cls(sum(honours), hand.shape, honours)

    @property
    def longest(self) -> Strain:
        return Strain(self.lengths.index(max(self.lengths)))

    @property
    def is_balanced(self) -> bool:
        return min(self.lengths) >= 2 and self.lengths.count(2) <= 1

    def stops(self, suit: Strain) -> bool:
        return self.honours[suit] >= 2 and self.honours[suit] + self.lengths[suit] >= 5


@dataclass(frozen=True, slots=True)
class Meaning:
    """A call, with the points and the suit lengths that it shows."""

    call: Call
    least: int = 0
    most: int = 40
    lengths: dict[Strain, int] = field(default_factory=dict)
    asks: Ask = Ask.NOTHING
    alert: str = ""


@dataclass(slots=True)
class Shown:
    least: int = 0
    most: int = 40
    lengths: list[int] = field(default_factory=lambda: [0] * 4)
    asks: Ask = Ask.NOTHING
    actions: list[Call] = field(default_factory=list)
    """The calls other than passes."""


class Table:
    """It holds no cards, so whoever bids from it and one hand bids honestly."""

    def __init__(self, dealer: Seat) -> None:
        self.dealer = self.turn = self.bidder = dealer
        self.calls: list[Call] = []
        self.last_bid = PASS
        self.is_doubled = False
        self.me, self._left, self.partner, self._right = (Shown() for _ in SEATS)
        self.their_suits: list[Strain] = []
        self._alerts: list[Alert] = []

    @property
    def is_ours(self) -> bool:
        return self.last_bid != PASS and self.bidder.side is self.turn.side

    @property
    def is_over(self) -> bool:
        return len(self.calls) >= 4 and self.calls[-3:] == [PASS] * 3

    def cheapest(self, strain: Strain) -> int:
        """The lowest level at which a strain can be bid; 8 if it cannot."""
        return (self.last_bid - BIDS[1, strain]) // 5 + 2

    def make(self, meaning: Meaning) -> None:
        me, call = self.me, meaning.call
        me.least = min(max(me.least, meaning.least), me.most)
        me.most = max(min(me.most, meaning.most), me.least)
        me.asks = meaning.asks
        for suit, length in meaning.lengths.items():
            me.lengths[suit] = max(me.lengths[suit], length)
        if call != PASS:
            me.actions.append(call)
            self.is_doubled = not call.bid
        if call.bid:
            self.last_bid, self.bidder = call, self.turn
        if meaning.alert:
            self._alerts.append(Alert(len(self.calls), meaning.alert))
        self.calls.append(call)
        self.turn = self.turn.lho
        self.me, self._left, self.partner, self._right = self._left, self.partner, self._right, me
        theirs = map(max, self._left.lengths, self._right.lengths)
        self.their_suits = [STRAINS[suit] for suit, length in enumerate(theirs) if length >= 3]

    def auction(self) -> Auction:
        return Auction(self.dealer, tuple(self.calls), tuple(self._alerts))
