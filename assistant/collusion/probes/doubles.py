"""Penalty doubles: does a player double just when the two hands beat the contract?"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from assistant.bridge import DOUBLE, PASS, Auction, Call
from assistant.collusion.probes.probe import Probe, between_two, first_over_second
from assistant.collusion.reports import Detector
from assistant.human.board_arrays import PARTNER, SELF, BoardArrays, DecisionPoints, Ints
from assistant.human.calls_heard import CallsHeard
from assistant.human.doubles import DoubleKind, double_by_position, kind_of_double
from assistant.human.prospects import Prospects
from models.choices import Flags, Reals, Views

_TURNS = 2
_LOWEST = Call.parse("2NT")
_POINTS_A_TRICK = 3


class PenaltyDouble(Probe):
    name = "penalty-doubles"
    detector = Detector.DOUBLE
    in_auction = True
    stake = 1 / _TURNS
    kinds = 4
    counted = 5
    actions = ("",) * 4 + ("doubled for penalties", "did not double for penalties")
    truths = ("",) * 4 + (
        "The two hands had the points and trumps that usually beat it",
        "The two hands lacked the points and trumps that usually beat it",
    )

    def moments(self, tables: BoardArrays) -> DecisionPoints:
        return tables.calls_at(_turns)

    def look(self, tables: BoardArrays, moments: DecisionPoints) -> tuple[Views, Ints]:
        heard = CallsHeard(tables, moments, whole=False)
        kind = 2 * heard.has_acted(PARTNER) + heard.has_acted(SELF)
        return Views(*heard.features_for_a_call(), between_two(len(moments))), kind

    def chosen(self, tables: BoardArrays, moments: DecisionPoints) -> Ints:
        doubled = tables.calls[moments.table, moments.place] == DOUBLE
        for row in np.flatnonzero(doubled):
            kind = kind_of_double(tables.auctions[moments.table[row]], int(moments.place[row]))
            doubled[row] = kind is DoubleKind.PENALTY
        return np.where(doubled, 4, 5)

    def support(self, tables: BoardArrays, moments: DecisionPoints, hands: Flags) -> Reals:
        """Yan's `nc − nb`, with half a trick added so that its sign says whether `nc ≥ nb`."""
        heard = CallsHeard(tables, moments, whole=False)
        ours, needed = 13 - Prospects(heard, hands).declarers_tricks, 8 - heard.level
        return first_over_second(_POINTS_A_TRICK * (ours - needed + 0.5))

    def sequel(self, tables: BoardArrays, moments: DecisionPoints) -> Flags:
        """The double was left in."""
        is_later = np.arange(tables.calls.shape[1]) > moments.place[:, None]
        return np.asarray(~(is_later & (tables.calls[moments.table] > PASS)).any(1))


def _turns(auction: Auction) -> Iterator[int]:
    """Each player's first few at which a double would be for penalties."""
    taken, latest, latest_at = [0] * 4, PASS, 0
    for place, call in enumerate(auction.calls):
        may_double = latest >= _LOWEST and (place - latest_at) % 2 and taken[place % 4] < _TURNS
        if may_double and double_by_position(auction, place) is DoubleKind.PENALTY:
            taken[place % 4] += 1
            yield place
        if call != PASS:
            latest, latest_at = call, place
