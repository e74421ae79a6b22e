"""Opening leads as arrays: what the leader saw, kept apart from what the leader could not see."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from assistant.analysis.layouts import deal_hash
from assistant.bridge import DOUBLE, PASS, Auction, Seat, Strain
from assistant.collusion.eligibility import OpeningLead
from models.blocks import Blocks
from models.leads import Doubles, Views

ARCHITECTURE = "opening-leads-1"
"""Names this encoding in the weights file. Change it whenever a feature changes."""

KINDS = 6
"""Kinds of auction: the defenders silent, only the leader heard, or partner heard; each against
a suit and against notrump."""

_WORK = np.array([4, 3, 2, 1] + [0] * 9)
_PARTNER = 2  # seats are counted from the leader


_AUCTION = Blocks()
_BID_BY = _AUCTION.take(35 * 4)
_DOUBLED_BY = _AUCTION.take(35 * 4)
_REDOUBLED_BY = _AUCTION.take(4)
_ALERTED = _AUCTION.take(38)
_EARLY_CALLS = _AUCTION.take(2 * 4 * 38)
_DEALER = _AUCTION.take(4)
_VULNERABLE = _AUCTION.take(2)
_LEVEL = _AUCTION.take(7)
_STRAIN = _AUCTION.take(5)
_RISK = _AUCTION.take(3)

_SUIT = Blocks()
_RANKS = _SUIT.take(13)
_LENGTH = _SUIT.take(8)
_WHICH = _SUIT.take(4)
_TRUMPS = _SUIT.take(1)
_NOTRUMP = _SUIT.take(1)
_SUIT_BID_BY = _SUIT.take(7 * 4)
_SUIT_OPENED_BY = _SUIT.take(4)
_SUIT_ALERTED_BY = _SUIT.take(4)
_SUIT_DOUBLED_BY = _SUIT.take(4)


@dataclass(frozen=True)
class Leads:
    """`n` opening leads."""

    views: Views
    kind: NDArray[np.int64]
    led: NDArray[np.int64]
    """The suit led."""
    strength: NDArray[np.int64]
    """(n, 4): orders partner's suits by Work points, then by length."""
    support: Doubles
    """(n, 4): how well partner's cards suit a lead of each suit, in Work points."""
    deal_hash: NDArray[np.int64]

    @classmethod
    def of(cls, leads: Sequence[OpeningLead]) -> Leads:
        auction = np.zeros((len(leads), _AUCTION.size), np.uint8)
        suits = np.zeros((len(leads), 4, _SUIT.size), np.uint8)
        facts = np.empty((len(leads), 6), np.int64)
        for row, lead in enumerate(leads):
            heard, heard_by_suit = _auction_features(lead)
            auction[row].put(heard, 1)
            suits[row].put(heard_by_suit, 1)
            masks = (lead.hands[seat].mask for seat in (lead.leader, lead.leader.partner))
            strain = lead.contract.strain
            kind = 2 * _defenders_heard(lead.auction, lead.leader) + (strain is Strain.NOTRUMP)
            facts[row] = *masks, strain, kind, lead.card.suit, deal_hash(lead.hands)

        own_masks, partner_masks, strains, kinds, suits_led, hashes = facts.T.copy()
        cards, partner = _cards(own_masks), _cards(partner_masks)
        trumps = strains[:, None] == np.arange(4)
        suits[..., _RANKS : _RANKS + 13] = cards
        suits[..., _LENGTH : _LENGTH + 8] = cards.sum(2, keepdims=True) > np.arange(8)
        suits[..., _WHICH : _WHICH + 4] = np.eye(4)
        suits[..., _TRUMPS] = trumps
        suits[..., _NOTRUMP] = ~trumps.any(1, keepdims=True)
        views = Views(auction, suits, held=np.asarray(cards.any(2)))
        strength = 16 * (partner @ _WORK) + partner.sum(2)
        return cls(views, kinds, suits_led, strength, _support(partner, trumps), hashes)

    def best_of(self, suits: NDArray[np.bool_]) -> Doubles:
        """(n, 4): 1 for partner's best among these suits; ties share it."""
        strength = np.where(suits, self.strength, -1)
        top = strength == strength.max(1, keepdims=True)
        shares: Doubles = top / top.sum(1, keepdims=True)
        return shares

    @property
    def best(self) -> Doubles:
        """Partner's best among the suits that could be led."""
        return self.best_of(self.views.held)

    @classmethod
    def joined(cls, batches: Sequence[Leads]) -> Leads:
        views = zip(*(vars(batch.views).values() for batch in batches), strict=True)
        _, *columns = zip(*(vars(batch).values() for batch in batches), strict=True)
        return cls(Views(*map(np.concatenate, views)), *map(np.concatenate, columns))

    def __getitem__(self, rows: NDArray[Any]) -> Leads:
        return Leads(**{name: column[rows] for name, column in vars(self).items()})

    def __len__(self) -> int:
        return len(self.led)


def _auction_features(lead: OpeningLead) -> tuple[list[int], list[int]]:
    """Places to set in the auction's vector, and in the four suits' vectors laid end to end."""
    auction, contract, leader = lead.auction, lead.contract, lead.leader
    dealer = (auction.dealer - leader) % 4
    heard = [
        _DEALER + dealer,
        _LEVEL + contract.level - 1,
        _STRAIN + contract.strain,
        _RISK + contract.risk,
    ]
    if vulnerability := lead.vulnerability:
        heard += [_VULNERABLE + side for side in (0, 1) if vulnerability.covers(leader.after(side))]
    by_suit: list[int] = []
    alerted = {alert.index for alert in auction.alerts if alert.alerted}
    named: set[int] = set()
    last_bid, suit = 0, None
    for index, call in enumerate(auction.calls):
        seat = (dealer + index) % 4
        if index < 8:
            heard.append(_EARLY_CALLS + (index // 4 * 4 + seat) * 38 + call)
        if index in alerted:
            heard.append(_ALERTED + call)
        if bid := call.bid:
            level, strain = bid
            last_bid = call - 3
            heard.append(_BID_BY + last_bid * 4 + seat)
            suit = None if strain is Strain.NOTRUMP else strain * _SUIT.size
            if suit is not None:
                by_suit.append(suit + _SUIT_BID_BY + (level - 1) * 4 + seat)
                if suit not in named:
                    named.add(suit)
                    by_suit.append(suit + _SUIT_OPENED_BY + seat)
                if index in alerted:
                    by_suit.append(suit + _SUIT_ALERTED_BY + seat)
        elif call == DOUBLE:
            heard.append(_DOUBLED_BY + last_bid * 4 + seat)
            if suit is not None:
                by_suit.append(suit + _SUIT_DOUBLED_BY + seat)
        elif call != PASS:
            heard.append(_REDOUBLED_BY + seat)
    return heard, by_suit


def _defenders_heard(auction: Auction, leader: Seat) -> int:
    first = (leader - auction.dealer) % 4
    if any(call != PASS for call in auction.calls[(first + _PARTNER) % 4 :: 4]):
        return 2
    return any(call != PASS for call in auction.calls[first::4])


def _cards(masks: NDArray[np.int64]) -> NDArray[np.int64]:
    return (masks[:, None] >> np.arange(52) & 1).reshape(-1, 4, 13)


def _support(partner: NDArray[np.int64], trumps: NDArray[np.bool_]) -> Doubles:
    """Honours; plus length at notrump, or a side-suit shortage with a trump to ruff with."""
    lengths = partner.sum(2)
    can_ruff = ~trumps & ((lengths * trumps).sum(1, keepdims=True) > 0)
    ruffs = can_ruff * 2.0 * np.maximum(0, 2 - lengths)
    shape = np.where(trumps.any(1, keepdims=True), ruffs, 0.5 * (lengths - 3.0))
    support: Doubles = partner @ _WORK + shape
    return support
