"""Simulated pairs, who draw real boards a club night at a time and are looked at after each."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from assistant.collusion.reports import REVIEW_ODDS, WATCH_ODDS, Detector
from assistant.collusion.scores import (
    DECISIONS,
    LEAN,
    PAIR_BIAS,
    TURNS,
    UNIT,
    by_probe,
    evidence_of,
)
from assistant.human.board_arrays import Ints
from models.choices import Float64s

NIGHT = 20
"""Boards."""
WATCH, REVIEW = math.log10(WATCH_ODDS), math.log10(REVIEW_ODDS)

Tallies = Mapping[Detector, NDArray[np.int64]]
"""Sums of score rows, along the last axis."""

_PAIRS_AT_ONCE = 50


@dataclass(frozen=True)
class Rates:
    """How many of so many pairs reached each level."""

    pairs: int
    watch: int
    """Includes those who went on to review."""
    review: int

    @classmethod
    def of(cls, evidence: Float64s) -> Rates:
        return cls(len(evidence), *(int((evidence >= level).sum()) for level in (WATCH, REVIEW)))


def combined(tallies: Tallies) -> Float64s:
    """The evidence of `Standing.of` for whole arrays, and minus infinity for `too-few`."""
    logs = [
        math.log(each.weight) + math.log(10) * evidence_of(tallies[each], PAIR_BIAS[each])
        for each in Detector
    ]
    enough = [by_probe(tallies[d])[..., DECISIONS].sum(-1) >= UNIT * d.fewest for d in Detector]
    return np.where(np.any(enough, axis=0), np.logaddexp.reduce(logs) / math.log(10), -np.inf)


def nights(sides: Tallies, count: int, random: np.random.Generator) -> Tallies:
    """So many club nights, each of boards drawn at random from one side's scores."""
    drawn = random.integers(len(sides[Detector.LEAD]), size=(NIGHT, count))
    return {
        each: sum((rows[some] for some in drawn), np.zeros((count, rows.shape[1]), np.int64))
        for each, rows in sides.items()
    }


def careers(pool: Tallies, drawn: Ints) -> Float64s:
    """(pairs, nights): the highest evidence so far, for pairs who play the nights `drawn`."""
    batches = np.array_split(drawn, math.ceil(len(drawn) / _PAIRS_AT_ONCE))
    evidence = [combined({d: pool[d][some].cumsum(1) for d in Detector}) for some in batches]
    return np.maximum.accumulate(np.concatenate(evidence), axis=1)


def with_biases(pool: Tallies, pairs: int, nights_each: int, random: np.random.Generator) -> Ints:
    """Nights for pairs that each have a bias of their own, as large as the evidence allows for.

    Weighting a night by `exp(bias × lean)` shifts a turn's mean lean by `bias`. A pair leans the
    same way for all detectors, which is the worst case.
    """
    tilt = np.zeros(len(pool[Detector.LEAD]))
    for detector, tallies in pool.items():
        for rows in by_probe(tallies).swapaxes(0, 1):
            spread = rows[:, LEAN].std() / math.sqrt(max(rows[:, TURNS].mean() / UNIT, 1e-9))
            tilt += PAIR_BIAS[detector] * rows[:, LEAN] / max(spread, 1)
    drawn = []
    for group in np.array_split(np.sort(random.normal(size=pairs)), math.ceil(pairs / 50)):
        odds = np.exp(group.mean() * tilt).cumsum()
        drawn.append(odds.searchsorted(odds[-1] * random.random((len(group), nights_each))))
    return np.concatenate(drawn)


def boards_needed(highest: Float64s) -> int | None:
    """After how many boards 80% of the `careers` had reached review."""
    caught = (highest >= REVIEW).mean(0) >= 0.8
    return NIGHT * (int(caught.argmax()) + 1) if caught.any() else None
