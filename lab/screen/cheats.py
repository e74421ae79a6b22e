"""Planted cheats, each with its decoy: the same rule, fed another deal's unseen cards.

A decoy is as odd as the cheat, and honest.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from assistant.collusion.bets import Bets, plausible
from assistant.collusion.probes.probe import Choices, Probe
from assistant.collusion.reports import Detector
from assistant.collusion.screen import TrainedProbe
from assistant.human.board_arrays import SELF, BoardArrays, DecisionPoints, Ints
from models.choices import Expectations, Float64s


@dataclass(frozen=True)
class Watched:
    """One probe's decisions in some boards."""

    players: Ints
    """Four times the board's number, plus the seat."""
    place: Ints
    choices: Choices
    expected: Expectations
    decoys_support: Float64s

    @classmethod
    def of(cls, trained: TrainedProbe, tables: BoardArrays, first_board: int = 0) -> Watched:
        moments = trained.probe.decision_points(tables)
        choices, expected = trained.observe(tables, moments)
        # Half the batch away, since neighbouring boards are often one deal at two tables.
        elsewhere = (moments.table + len(tables) // 2) % len(tables)
        strangers = tables.hands(DecisionPoints(elsewhere, moments.seat, moments.place))
        strangers[:, SELF] = tables.hands(moments)[:, SELF]
        return cls(
            4 * (first_board + moments.table) + moments.seat,
            moments.place,
            choices,
            expected,
            trained.probe.support(tables, moments, strangers),
        )

    def bets(self, trained: TrainedProbe, chosen: Ints) -> Bets:
        """If the players had chosen so."""
        outcomes = trained.field.settle(replace(self.choices, chosen=chosen), self.expected)
        counts = chosen < trained.probe.counted
        return Bets(self.players[counts], trained.probe.stake, outcomes[counts])


@dataclass(frozen=True)
class Cheat:
    """Takes the option that the unseen cards suit best, at decisions of this detector's kind."""

    detector: Detector
    rate: float
    """The share of its chances on which it acts."""
    careful: bool = False
    """It keeps to options that the field finds plausible."""
    decoy: bool = False
    only: str | None = None
    """The name of one of the detector's probes, if it cheats at no other."""

    def wishes(self, watched: Watched, random: np.random.Generator) -> Ints:
        """What it would choose at each decision, if it acted."""
        options = plausible(watched.expected) if self.careful else watched.choices.allowed
        support = watched.decoys_support if self.decoy else watched.choices.support
        tie_break = 1e-6 * random.random(support.shape)
        return np.asarray(np.where(options, support + tie_break, -np.inf).argmax(1))

    def chooses(self, probe: Probe, watched: Watched, random: np.random.Generator) -> Ints:
        acts = random.random(len(watched.players)) < self.rate * (self.only in (None, probe.name))
        return np.where(acts, self.wishes(watched, random), watched.choices.chosen)

    def __str__(self) -> str:
        often = "always" if self.rate == 1 else f"{self.rate:.0%} of the time"
        return f"{self.only or self.detector}, {often}{', plausibly' * self.careful}"
