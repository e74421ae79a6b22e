"""Leads and calls that suit how the opponents' cards lie, which partner's hand would not reveal."""

from __future__ import annotations

import numpy as np

from assistant.bridge import PASS, SUITS
from assistant.collusion.probes.leads import OpeningLead
from assistant.collusion.probes.probe import Probe, between_two, first_over_second
from assistant.collusion.reports import Detector
from assistant.human.board_arrays import (
    LHO,
    NONE,
    RHO,
    SELF,
    WORK,
    BoardArrays,
    DecisionPoints,
    Ints,
)
from assistant.human.calls_heard import CallsHeard
from models.choices import Flags, Reals, Views

_FEWEST_POINTS = 7  # with fewer, hardly anyone thinks of bidding


class LeadThroughStrength(OpeningLead):
    """Dummy's honours lie badly for declarer, and declarer's own lie well."""

    name = "leads-through-strength"
    detector = Detector.SIGHT
    truths = tuple(f"The opponents' honours lay worst in {suit.name.lower()}" for suit in SUITS)

    def support(self, tables: BoardArrays, moments: DecisionPoints, hands: Flags) -> Reals:
        return np.asarray((hands[:, LHO] @ WORK - hands[:, RHO] @ WORK) / 2)

    def merit(self, hands: Flags, support: Reals) -> Reals:
        return support


class Overcall(Probe):
    """Coming in over their opening is safest when the honours above one's own sit in front."""

    name = "overcalls"
    detector = Detector.SIGHT
    in_auction = True
    stake = 1.0
    kinds = 1
    counted = 5
    actions = ("",) * 4 + ("came into the auction", "stayed out of the auction")
    truths = ("",) * 4 + ("The opponents' honours lay well", "The opponents' honours lay badly")

    def moments(self, tables: BoardArrays) -> DecisionPoints:
        places = (tables.calls > PASS).argmax(1) + 1
        after = DecisionPoints(np.arange(len(tables)), (tables.dealer + places) % 4, places)
        points = (tables.hands(after)[:, SELF] @ WORK).sum(1)
        rows = (points >= _FEWEST_POINTS) & (tables.calls[after.table, places] != NONE)
        return after[rows]

    def look(self, tables: BoardArrays, moments: DecisionPoints) -> tuple[Views, Ints]:
        features = CallsHeard(tables, moments, whole=False).features_for_a_call()
        return Views(*features, between_two(len(moments))), np.zeros(len(moments), np.int64)

    def chosen(self, tables: BoardArrays, moments: DecisionPoints) -> Ints:
        return np.where(tables.calls[moments.table, moments.place] == PASS, 5, 4)

    def support(self, tables: BoardArrays, moments: DecisionPoints, hands: Flags) -> Reals:
        """The opener holds most of them anyway, so one honour behind offsets two in front."""
        honours = hands[..., :4]
        has_one_below = honours[:, SELF, :, ::-1].cumsum(2)[..., ::-1] > 0
        in_front, behind = ((honours[:, seat] & has_one_below).sum((1, 2)) for seat in (RHO, LHO))
        return first_over_second(in_front - 2.0 * behind - 0.5)

    def sequel(self, tables: BoardArrays, moments: DecisionPoints) -> Flags:
        return tables.declares(moments)
