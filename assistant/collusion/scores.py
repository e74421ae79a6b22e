"""From the outcomes of single decisions to the scores that a club stores, and on to evidence.

A turn is one player's decisions on one board, for one detector. Its score is a row of whole
numbers, with a block for each of the detector's probes, and a pair's tally is the sum of its rows.
So the order of boards never matters, not even through rounding.

A seat's scores are stored as bytes: for each probe that weighed it, the probe's place in `PROBES`
and then its block. Joining seats' bytes is all that it takes to pool them.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from assistant.collusion.bets import BETS, Bets
from assistant.collusion.probes import PROBES
from assistant.collusion.reports import Detector, Finding
from models.choices import Float64s

UNIT = 1_000_000
TURNS, DECISIONS, OBSERVED, EXPECTED, LEAN, LEAN_SQUARED, FIRST_BET = range(7)
"""The columns of a block. Each bet has one, holding the log of its payout."""
COLUMNS = FIRST_BET + BETS

PAIR_BIAS = {
    Detector.LEAD: 0.025,
    Detector.BID: 0.04,
    Detector.DOUBLE: 0.05,
    Detector.DEFENCE: 0.04,
    Detector.SIGHT: 0.04,
}
"""The spread allowed to honest pairs' own leans about the field's, in standard deviations a turn.
`kibitz-lab check-screen` measures the real spread."""
_EXCUSED = 2  # times that spread, for a pair whose declared methods say more than the field's


def turns(bets: Sequence[Bets]) -> tuple[NDArray[np.int64], NDArray[np.int32]]:
    """The players who had a turn, and their score rows, from the bets of a detector's probes."""
    players = np.unique(np.concatenate([each.players for each in bets]))
    rows = np.hstack([_block(each, players) for each in bets])
    return players, np.rint(rows * UNIT).astype(np.int32)


def _block(bets: Bets, players: NDArray[np.int64]) -> Float64s:
    """A turn's decisions all bear on the same unseen cards, so their payouts must not be
    multiplied. They share one stake, and their winnings add."""
    outcomes, stake, turn = bets.outcomes, bets.stake, players.searchsorted(bets.players)
    counts = np.ones(len(turn)), outcomes.hit, outcomes.chance
    columns = *counts, stake * outcomes.lean, *(stake * (outcomes.payouts - 1)).T
    made, hits, chances, lean, *won = (np.bincount(turn, each, len(players)) for each in columns)
    return np.column_stack([made > 0, made, hits, chances, lean, lean**2, *np.log1p(won)])


def by_probe(tallies: NDArray[np.int64]) -> NDArray[np.int64]:
    """With the last axis split into (probes, columns)."""
    return tallies.reshape(*tallies.shape[:-1], tallies.shape[-1] // COLUMNS, COLUMNS)


def weigh(
    detector: Detector, tallies: NDArray[np.int64], excused: bool | NDArray[np.bool_] = False
) -> list[Finding]:
    """What each tally, a sum of score rows, amounts to. See `Agreements.excuses`."""
    sums = by_probe(tallies).sum(axis=1) / UNIT
    decisions, observed, expected = sums[:, [DECISIONS, OBSERVED, EXPECTED]].T
    z, evidence = _z(sums), evidence_of(tallies, PAIR_BIAS[detector])
    if np.any(excused):
        with_excuse = evidence_of(tallies, _EXCUSED * PAIR_BIAS[detector])
        evidence = np.where(excused, np.minimum(evidence, with_excuse), evidence)
    columns = (np.rint(decisions).astype(int), observed, expected, z, evidence)
    return [Finding(*row) for row in zip(*(column.tolist() for column in columns), strict=True)]


def evidence_of(tallies: NDArray[np.int64], bias: float) -> Float64s:
    """log10 of the e-value: the mean over the probes, since a cheat may use only one of them."""
    sums = by_probe(tallies) / UNIT
    # How well a small honest bias of the pair's own explains the same lean. Dividing by this
    # likelihood keeps long partnerships from being flagged in the end for knowing each other.
    room = sums[..., TURNS] * bias**2
    biased = (_z(sums) ** 2 * room / (1 + room) - np.log1p(room)) / 2
    return _mean_in_logs(_mean_in_logs(sums[..., FIRST_BET:]) - biased.clip(min=0)) / math.log(10)


def _z(sums: Float64s) -> Float64s:
    return np.asarray(sums[..., LEAN] / np.sqrt(sums[..., LEAN_SQUARED].clip(min=1 / UNIT)))


def _mean_in_logs(logs: Float64s) -> Float64s:
    top = logs.max(axis=-1)
    return np.asarray(top + np.log(np.exp(logs - top[..., None]).mean(axis=-1)))


Scores = Sequence[bytes]
"""A board's: North's, East's, South's and West's."""
UNSCORED: Scores = (b"",) * 4

Tallies = NDArray[np.int64]
"""Sums of scores. The last two axes are (probes, columns)."""

_ROW = np.dtype([("probe", "<i4"), ("block", "<i4", COLUMNS)])


def pack(boards: int, bets: Sequence[Bets]) -> list[Scores]:
    """Each board's scores, from the bets of all `PROBES`."""
    players, blocks = zip(*(turns([each]) for each in bets), strict=True)
    rows = np.empty(sum(map(len, players)), _ROW)
    rows["probe"] = np.arange(len(bets)).repeat([len(each) for each in players])
    rows["block"] = np.concatenate(blocks)
    whose = np.concatenate(players)
    content = rows[whose.argsort(kind="stable")].tobytes()
    ends = np.bincount(whose, minlength=4 * boards).cumsum() * _ROW.itemsize
    seats = [content[start:end] for start, end in pairwise([0, *ends.tolist()])]
    return [seats[north : north + 4] for north in range(0, len(seats), 4)]


def tallies(pools: Sequence[bytes]) -> Tallies:
    """The sums of each pool of scores."""
    rows = np.frombuffer(b"".join(pools), _ROW)
    pool = np.arange(len(pools)).repeat([len(each) // _ROW.itemsize for each in pools])
    cells = (pool * len(PROBES) + rows["probe"])[:, None] * COLUMNS + np.arange(COLUMNS)
    sums = np.zeros((len(pools), len(PROBES), COLUMNS), np.int64)
    np.add.at(sums.ravel(), cells.ravel(), rows["block"].astype(np.int64).ravel())
    return sums


def of_detector(detector: Detector, sums: Tallies) -> NDArray[np.int64]:
    """Its part of several tallies, as the rows that `weigh` takes."""
    own = [place for place, probe in enumerate(PROBES) if probe.detector is detector]
    return sums[:, own].reshape(len(sums), len(own) * COLUMNS)


def detectors(scores: bytes) -> set[Detector]:
    """Those that had something to weigh."""
    return {PROBES[place].detector for place in np.frombuffer(scores, _ROW)["probe"].tolist()}
