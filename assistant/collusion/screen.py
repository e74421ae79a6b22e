"""The screen: scores every imported board with the nets alone."""

from __future__ import annotations

import hashlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from assistant.bridge import SEATS, SUITS, Auction, Board, Deal, Hand, Seat, Suit, Vulnerability
from assistant.collusion.bets import Outcomes
from assistant.collusion.eligibility import flaw
from assistant.collusion.probes import CONTRACT_BID, OPENING_LEAD, PROBES, Probe, bids
from assistant.collusion.probes.probe import Choices
from assistant.collusion.reports import Decision
from assistant.collusion.scores import UNSCORED, Scores, pack
from assistant.collusion.watcher import Watcher, file_of
from assistant.human.board_arrays import BoardArrays, DecisionPoints
from models.choices import Reals
from models.weights import SHIPPED, digest_of

_METHOD = "1"
"""Raise it whenever the bets, their packing or their weighing change: clubs are then rescored."""


@dataclass(frozen=True)
class Screen:
    """The nets are read when first needed, since most reports need only the `model`."""

    folder: Path
    model: str
    """Stamps stored scores, so that new weights cause a rescoring."""

    @staticmethod
    @cache
    def load(folder: Path = SHIPPED) -> Screen:
        digests = "".join(digest_of(file_of(probe, folder)[0]) for probe in PROBES)
        return Screen(folder, hashlib.sha256(f"{_METHOD}{digests}".encode()).hexdigest()[:12])

    @cached_property
    def watchers(self) -> Mapping[Probe, Watcher]:
        return {probe: Watcher.load(probe, self.folder) for probe in PROBES}

    def score(self, boards: Sequence[Board]) -> list[Scores]:
        """Each board's scores, which are empty if it is not evidence."""
        places, tables = tables_of(boards)
        return in_places(len(boards), places, self.score_tables(tables))

    def score_tables(self, tables: BoardArrays) -> list[Scores]:
        if not tables:
            return []
        return pack(len(tables), [watcher.bets(tables) for watcher in self.watchers.values()])

    def decisions(
        self, boards: Sequence[Board], seats: Sequence[Collection[Seat]] | None = None
    ) -> list[list[Decision]]:
        """The calls and cards behind each board's scores, in the order made; of `seats` alone."""
        decisions: list[list[Decision]] = [[] for _ in boards]
        places, tables = tables_of(boards)
        wanted = [[seats is None or seat in seats[place] for seat in SEATS] for place in places]
        for probe, watcher in self.watchers.items():
            moments = probe.evidence(tables)
            moments = moments[np.array(wanted, bool).reshape(-1, 4)[moments.table, moments.seat]]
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
        tables, now = BoardArrays.of([seen]), DecisionPoints.of([(0, seat, len(auction.calls))])
        views, _ = probe.look(tables, now)
        shares: list[float] = (
            self.watchers[probe].expect(views, tables.deal_hash).policy[0].tolist()
        )
        return shares


def tables_of(boards: Sequence[Board]) -> tuple[list[int], BoardArrays]:
    """The boards that can be scored, with their places."""
    places = [place for place, board in enumerate(boards) if not flaw(board)]
    return places, BoardArrays.of([boards[place] for place in places])


def in_places(boards: int, places: Sequence[int], scores: Sequence[Scores]) -> list[Scores]:
    """The scores of `tables_of` so many boards, among the empty ones of the rest."""
    found = dict(zip(places, scores, strict=True))
    return [found.get(place, UNSCORED) for place in range(boards)]


def _described(
    probe: Probe, moments: DecisionPoints, choices: Choices, field: Reals, outcomes: Outcomes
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
