"""A season of weekly pairs games. The same seed gives the same boards, whatever the dates."""

from __future__ import annotations

import datetime
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random

import numpy as np

from assistant.bridge import (
    DECK,
    SEATS,
    SUITS,
    Auction,
    Board,
    Card,
    Deal,
    Hand,
    Player,
    Seat,
    Strain,
    Vulnerability,
)
from assistant.dealing.layouts import layout_of
from assistant.human.experts import expert_leads
from assistant.human.leads import partners_best_suit, standard_card
from assistant.human.robot_bidding import CountedHand, bid
from assistant.human.robot_play import play_out
from models.tricks.net import load_trick_net

WEEKS, ROUNDS, BOARDS_A_ROUND = 12, 6, 4
HONEST_WEEKS, CHEATING_RATE = 3, 0.7
"""After so many weeks, the planted pair lead partner's best suit on this share of boards."""

_TUESDAY = 1
_LUCK, _DECLARERS_EDGE = 0.55, 0.1  # in tricks, about the double-dummy result after the lead


@dataclass(frozen=True, slots=True)
class Pair:
    names: tuple[str, str]
    skill: float
    """Tricks a board, beyond the average pair's."""


_Seating = tuple[Pair, Pair]
"""North-South, and East-West."""

PLANTED = Pair(("Cuckoo", "Magpie"), 0.0)
PAIRS = (
    Pair(("Kestrel", "Osprey"), 0.4),  # they win most weeks, and are honest
    Pair(("Alder", "Rowan"), 0.2),
    Pair(("Heron", "Plover"), 0.1),
    Pair(("Clover", "Sorrel"), 0.05),
    Pair(("Linnet", "Siskin"), 0.0),
    PLANTED,
    Pair(("Aspen", "Larch"), 0.0),
    Pair(("Bramble", "Teasel"), -0.05),
    Pair(("Curlew", "Dunlin"), -0.1),
    Pair(("Fennel", "Yarrow"), -0.1),
    Pair(("Pipit", "Wagtail"), -0.2),
    Pair(("Nettle", "Thistle"), -0.3),
)


def sessions(seed: int, today: datetime.date, weeks: int = WEEKS) -> Iterator[list[Board]]:
    """Each Tuesday's boards, up to today. Only the last week's have the play after the lead."""
    random = Random(seed)
    last = today - datetime.timedelta((today.weekday() - _TUESDAY) % 7)
    for week in range(weeks):
        date = last - datetime.timedelta(weeks=weeks - 1 - week)
        entries = random.sample(PAIRS, len(PAIRS))
        evening = _Evening(random, date, cheating=week >= HONEST_WEEKS, recorded=date == last)
        yield [
            board
            for number in range(ROUNDS * BOARDS_A_ROUND)
            for board in evening.traveller(number + 1, _round(entries, number // BOARDS_A_ROUND))
        ]


def _round(pairs: Sequence[Pair], number: int) -> list[_Seating]:
    """Who meets whom: one pair stays, and the others move round."""
    circle = [pairs[0], *pairs[1 + number :], *pairs[1 : 1 + number]]
    meetings = zip(circle[: len(circle) // 2], reversed(circle), strict=False)
    return [(a, b) if (table + number) % 2 else (b, a) for table, (a, b) in enumerate(meetings)]


@dataclass(frozen=True)
class _Evening:
    random: Random
    date: datetime.date
    cheating: bool
    recorded: bool

    def traveller(self, number: int, tables: Sequence[_Seating]) -> Iterator[Board]:
        pack = self.random.sample(DECK, 52)
        board = Board(
            deal=Deal(tuple(Hand.of(pack[seat::4]) for seat in SEATS)),
            number=str(number),
            dealer=Seat.dealer_of(number),
            vulnerability=Vulnerability.of_board(number),
            event="Tuesday pairs",
            date=self.date,
            scoring="MP",
        )
        hands = list(map(CountedHand.of, board.deal.whole_hands()))
        for pairs in tables:
            moods = self.random.choices((-1, 0, 1), (1, 3, 1), k=4)
            auction = bid(Seat.dealer_of(number), hands, moods)
            play, tricks = self._play(board, auction, pairs) if auction.contract else ([], None)
            yield replace(
                board,
                players=tuple(Player(pairs[seat.side].names[seat // 2]) for seat in SEATS),
                auction=auction,
                passed_out=not auction.contract,
                contract=auction.contract,
                declarer=auction.declarer,
                play=tuple(play),
                tricks=tricks,
            )

    def _play(self, board: Board, auction: Auction, pairs: _Seating) -> tuple[list[Card], int]:
        contract, declarer, hands = auction.contract, auction.declarer, board.deal.known
        assert contract
        assert declarer
        hand, defenders = hands[declarer.lho], pairs[declarer.lho.side]
        if defenders is PLANTED and self.cheating and self.random.random() < CHEATING_RATE:
            suit = partners_best_suit(hand, hands[declarer.lho.partner])
        else:
            shares = _field_leads(hand, auction, board.vulnerability)
            [suit] = self.random.choices(SUITS, [shares[s] * bool(hand.holding(s)) for s in SUITS])
        lead = standard_card(hand, suit, contract.strain)
        if self.recorded:
            return play_out(board.deal, contract, declarer, lead)
        edge = _DECLARERS_EDGE + pairs[declarer.side].skill - defenders.skill
        tricks = self.random.gauss(_tricks_after(board.deal, contract.strain)[lead] + edge, _LUCK)
        return [lead], min(max(round(tricks), 0), 13)


_field_leads = lru_cache(maxsize=8)(expert_leads)  # the tables of one board often agree


@lru_cache(maxsize=8)
def _tricks_after(deal: Deal, strain: Strain) -> list[float]:
    """Declarer's, by the card led."""
    [tricks] = load_trick_net().leads(layout_of(deal).reshape(1, 4, 13), np.array([strain]))
    return list(map(float, tricks))
