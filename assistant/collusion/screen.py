"""The screen: scores every imported board with the nets alone."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from assistant.bridge import SEATS, SUITS, Auction, Board, Deal, Hand, Seat, Suit, Vulnerability
from assistant.collusion.bets import Outcomes
from assistant.collusion.eligibility import flaw
from assistant.collusion.evidence import turns
from assistant.collusion.probes import CONTRACT_BID, OPENING_LEAD, PROBES, Probe, bids
from assistant.collusion.probes.probe import Choices
from assistant.collusion.probes.tables import Ints, Moments, Tables
from assistant.collusion.reports import Decision, Detector
from assistant.collusion.watcher import Watcher
from models.choices import Doubles
from models.weights import SHIPPED

Turns = dict[Detector, tuple[Ints, NDArray[np.int32]]]
"""See `evidence.turns`."""

_METHOD = "1"
"""Raise it whenever the bets or their weighing change, so that clubs are rescored."""


@dataclass(frozen=True, slots=True)
class Score:
    seat: Seat
    detector: Detector
    terms: NDArray[np.int32]


@dataclass(frozen=True)
class Screen:
    watchers: Mapping[Probe, Watcher]
    model: str
    """Stamps stored scores, so that new weights cause a rescoring."""

    @staticmethod
    @cache
    def load(folder: Path = SHIPPED) -> Screen:
        watchers = {probe: Watcher.load(probe, folder) for probe in PROBES}
        digests = "".join(watcher.digest for watcher in watchers.values())
        return Screen(watchers, hashlib.sha256(f"{_METHOD}{digests}".encode()).hexdigest()[:12])

    def score(self, boards: Sequence[Board]) -> list[list[Score]]:
        """Each board's scores, one for a seat and detector; none if it is not evidence."""
        places, tables = tables_of(boards)
        return scores_of(len(boards), places, self.turns(tables))

    def turns(self, tables: Tables, first_board: int = 0) -> Turns:
        bets = {probe: each.bets(tables, first_board) for probe, each in self.watchers.items()}
        return {d: turns([bets[probe] for probe in bets if probe.detector is d]) for d in Detector}

    def decisions(self, boards: Sequence[Board]) -> list[list[Decision]]:
        """The calls and cards behind each board's scores, in the order made."""
        decisions: list[list[Decision]] = [[] for _ in boards]
        places, tables = tables_of(boards)
        for probe, watcher in self.watchers.items():
            moments = probe.evidence(tables)
            choices, expected = watcher.watch(tables, moments)
            outcomes, field = watcher.field.settle(choices, expected), expected.policy
            described = _described(probe, moments, choices, choices.of_chosen(field), outcomes)
            for table, decision in zip(moments.table, described, strict=True):
                decisions[places[table]].append(decision)
        return [sorted(made, key=lambda d: (d.call is None, d.call, d.card)) for made in decisions]

    def field_leads(
        self, hand: Hand, auction: Auction, vulnerability: Vulnerability | None
    ) -> dict[Suit, float]:
        """The share of experts who would lead each suit from this hand. The auction is over."""
        assert auction.declarer
        shares = self._policy(OPENING_LEAD, auction.declarer.lho, hand, auction, vulnerability)
        return dict(zip(SUITS, shares, strict=True))

    def field_calls(
        self, hand: Hand, auction: Auction, vulnerability: Vulnerability | None
    ) -> dict[str, float]:
        """The share who would bid each strain, pass or double next. Somebody has opened."""
        seat = auction.caller(len(auction.calls))
        shares = self._policy(CONTRACT_BID, seat, hand, auction, vulnerability)
        return dict(zip(bids.OPTIONS, shares, strict=True))

    def _policy(
        self,
        probe: Probe,
        seat: Seat,
        hand: Hand,
        auction: Auction,
        vulnerability: Vulnerability | None,
    ) -> list[float]:
        seen = Board(deal=Deal.of({seat: hand}), auction=auction, vulnerability=vulnerability)
        tables, now = Tables.of([seen]), Moments.of([(0, seat, len(auction.calls))])
        views, _ = probe.look(tables, now)
        shares: list[float] = (
            self.watchers[probe].expect(views, tables.deal_hash).policy[0].tolist()
        )
        return shares


def tables_of(boards: Sequence[Board]) -> tuple[list[int], Tables]:
    """The boards that can be scored, with their places."""
    places = [place for place, board in enumerate(boards) if not flaw(board)]
    return places, Tables.of([boards[place] for place in places])


def scores_of(boards: int, places: Sequence[int], found: Turns) -> list[list[Score]]:
    scores: list[list[Score]] = [[] for _ in range(boards)]
    for detector, (players, rows) in found.items():
        for player, row in zip(players.tolist(), rows, strict=True):
            scores[places[player // 4]].append(Score(SEATS[player % 4], detector, row))
    return scores


def _described(
    probe: Probe, moments: Moments, choices: Choices, field: Doubles, outcomes: Outcomes
) -> Iterator[Decision]:
    worth = np.log10(1 + probe.stake * (outcomes.payouts.mean(1) - 1))
    # Of options that tie for best, name the one that was taken.
    best = np.where(outcomes.hit > 0, choices.chosen, choices.best.argmax(1))
    figures = np.column_stack([outcomes.hit, outcomes.chance, field, worth]).tolist()
    for row, (hit, chance, share, evidence) in enumerate(figures):
        seat, place = SEATS[moments.seat[row]], int(moments.place[row])
        action = probe.actions[choices.chosen[row]]
        reason = (
            f"{seat.label} {action}, as {_percent(share)} of experts would. "
            f"{probe.truths[best[row]]}{', jointly' if 0 < hit < 1 else ''}. "
            f"For an honest player, that choice is a hit {_percent(chance)} of the time."
        )
        call, card = (place, None) if probe.in_auction else (None, place)
        yield Decision(
            probe.detector, seat, call, card, action, hit, chance, share, evidence, reason
        )


def _percent(share: float) -> str:
    return "under 1%" if share < 0.01 else "over 99%" if share > 0.99 else f"{share:.0%}"
