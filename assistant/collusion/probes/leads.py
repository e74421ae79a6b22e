"""The opening lead: does the suit chosen fit partner's cards?"""

from __future__ import annotations

import numpy as np

from assistant.bridge import SUITS, Strain
from assistant.collusion.probes.probe import Probe
from assistant.collusion.reports import Detector
from assistant.human.board_arrays import (
    NONE,
    PARTNER,
    SELF,
    WORK,
    BoardArrays,
    DecisionPoints,
    Ints,
)
from assistant.human.calls_heard import CallsHeard
from models.choices import Flags, Reals, Views


class OpeningLead(Probe):
    name = "opening-leads"
    detector = Detector.LEAD
    in_auction = False
    stake = 1.0
    kinds = 6
    counted = 4
    actions = tuple(f"led a {suit.name.lower()[:-1]}" for suit in SUITS)
    truths = tuple(f"Partner's best suit was {suit.name.lower()}" for suit in SUITS)

    def moments(self, tables: BoardArrays) -> DecisionPoints:
        led = np.flatnonzero(tables.play[:, 0] != NONE)
        return DecisionPoints(led, tables.played_by[led, 0], np.zeros_like(led))

    def look(self, tables: BoardArrays, moments: DecisionPoints) -> tuple[Views, Ints]:
        heard, own = CallsHeard(tables, moments, whole=True), tables.hands(moments)[:, SELF]
        defenders_heard = np.where(heard.has_acted(PARTNER), 2, heard.has_acted(SELF))
        kind = 2 * defenders_heard + (heard.strain == Strain.NOTRUMP)
        return Views(*heard.features(own), allowed=np.asarray(own.any(2))), kind

    def chosen(self, tables: BoardArrays, moments: DecisionPoints) -> Ints:
        return tables.play[moments.table, moments.place].astype(np.int64) // 13

    def support(self, tables: BoardArrays, moments: DecisionPoints, hands: Flags) -> Reals:
        return welcome(hands[:, PARTNER], CallsHeard(tables, moments, whole=True).trumps)

    def merit(self, hands: Flags, support: Reals) -> Reals:
        """Work points, then length."""
        return np.asarray(hands[:, PARTNER] @ (WORK + 1 / 16))


def welcome(cards: Flags, trumps: Flags) -> Reals:
    """How a defender's cards greet each suit: with honours, and length at notrump or a ruff."""
    lengths = cards.sum(2)
    can_ruff = ~trumps & ((lengths * trumps).sum(1, keepdims=True) > 0)
    ruffs = can_ruff * 2.0 * np.maximum(0, 2 - lengths)
    shape = np.where(trumps.any(1, keepdims=True), ruffs, 0.5 * (lengths - 3.0))
    support: Reals = cards @ WORK + shape
    return support
