"""Later defence: does a switch or a continuation fit the cards that partner has left?"""

from __future__ import annotations

import numpy as np

from assistant.bridge import Strain
from assistant.collusion.probes.leads import OpeningLead, welcome
from assistant.collusion.reports import Detector
from assistant.human.board_arrays import NONE, PARTNER, BoardArrays, DecisionPoints, Ints
from assistant.human.calls_heard import CallsHeard
from assistant.human.cards_seen import CardsSeen
from models.choices import Flags, Reals, Views

_LEADS = 2
_LAST_TRICK = 6  # later, a good defender has counted the hand, and knows more than the net


class LaterLead(OpeningLead):
    name = "later-leads"
    detector = Detector.DEFENCE
    stake = 1 / _LEADS
    kinds = 8

    def moments(self, tables: BoardArrays) -> DecisionPoints:
        leaders = tables.played_by[:, 4 : 4 * _LAST_TRICK : 4]
        defends = (leaders != NONE) & ((leaders - tables.declarer[:, None]) % 2 == 1)
        leads_so_far = np.tril(leaders[..., None] == leaders[:, None]).sum(2)
        table, trick = np.nonzero(defends & (leads_so_far <= _LEADS))
        return DecisionPoints(table, leaders[table, trick], 4 * trick + 4)

    def look(self, tables: BoardArrays, moments: DecisionPoints) -> tuple[Views, Ints]:
        seen = CardsSeen(tables, moments)
        has_led, has_discarded = (sign[..., PARTNER].any(1) for sign in (seen.led, seen.discarded))
        kind = 4 * has_discarded + 2 * has_led + (seen.heard.strain == Strain.NOTRUMP)
        return Views(*seen.features(), allowed=np.asarray(seen.own.any(2))), kind

    def support(self, tables: BoardArrays, moments: DecisionPoints, hands: Flags) -> Reals:
        left = hands[:, PARTNER] & ~tables.gone(moments)
        return welcome(left, CallsHeard(tables, moments, whole=True).trumps)

    def merit(self, hands: Flags, support: Reals) -> Reals:
        return support
