"""From the outcomes of single decisions to the evidence about a pair.

A turn is one player's decisions on one board, for one detector. Its score is a row of whole
numbers, with a block for each of the detector's probes, and a pair's tally is the sum of its rows.
So the order of boards never matters, not even through rounding.
"""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from assistant.collusion.bets import BETS, Bets
from assistant.collusion.reports import Detector, Finding
from models.choices import Reals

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


def _block(bets: Bets, players: NDArray[np.int64]) -> Reals:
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


def evidence_of(tallies: NDArray[np.int64], bias: float) -> Reals:
    """log10 of the e-value: the mean over the probes, since a cheat may use only one of them."""
    sums = by_probe(tallies) / UNIT
    # How well a small honest bias of the pair's own explains the same lean. Dividing by this
    # likelihood keeps long partnerships from being flagged in the end for knowing each other.
    room = sums[..., TURNS] * bias**2
    biased = (_z(sums) ** 2 * room / (1 + room) - np.log1p(room)) / 2
    return _mean_in_logs(_mean_in_logs(sums[..., FIRST_BET:]) - biased.clip(min=0)) / math.log(10)


def _z(sums: Reals) -> Reals:
    return np.asarray(sums[..., LEAN] / np.sqrt(sums[..., LEAN_SQUARED].clip(min=1 / UNIT)))


def _mean_in_logs(logs: Reals) -> Reals:
    top = logs.max(axis=-1)
    return np.asarray(top + np.log(np.exp(logs - top[..., None]).mean(axis=-1)))
