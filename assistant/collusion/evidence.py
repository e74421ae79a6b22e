"""From the scores of single decisions to the evidence about a pair.

A decision's score is a row of whole numbers, and a pair's tally is the sum of its rows. So the
order of boards never matters, not even through rounding.
"""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import NDArray

from assistant.collusion.reports import Detector, Finding
from models.leads import Doubles

_UNIT = 1_000_000
DECISIONS, OBSERVED, EXPECTED, LEAN, LEAN_SQUARED, FIRST_BET = range(6)
"""The columns of a score row. Each bet has one, holding the log of its payout."""

PAIR_BIAS = 0.025
"""The spread of honest pairs' own leans about the field's, in standard deviations a decision."""


def terms(
    observed: Doubles, expected: Doubles, lean: Doubles, payouts: Doubles
) -> NDArray[np.int32]:
    """The score rows of `n` decisions. `payouts` is (n, bets), with an honest mean of 1."""
    columns = [np.ones_like(lean), observed, expected, lean, lean**2, np.log(payouts)]
    return np.asarray(np.rint(np.column_stack(columns) * _UNIT), np.int32)


def weigh(
    detector: Detector, tallies: NDArray[np.int64], excused: bool | NDArray[np.bool_] = False
) -> list[Finding]:
    """What each tally, a sum of score rows, amounts to. See `Agreements.excuses`."""
    decisions, observed, expected = tallies[:, [DECISIONS, OBSERVED, EXPECTED]].T / _UNIT
    columns = (np.rint(decisions).astype(int), observed, expected, *z_and_evidence(tallies))
    return [Finding(*row) for row in zip(*(column.tolist() for column in columns), strict=True)]


def z_and_evidence(tallies: NDArray[np.int64]) -> tuple[Doubles, Doubles]:
    """The standardised lean, and log10 of the e-value, along the last axis of `tallies`."""
    sums = tallies / _UNIT
    z = sums[..., LEAN] / np.sqrt(np.maximum(sums[..., LEAN_SQUARED], 1 / _UNIT))
    bets = sums[..., FIRST_BET:]
    cheating = np.logaddexp.reduce(bets, axis=-1) - math.log(bets.shape[-1])
    # How well a small honest bias of the pair's own explains the same lean. Dividing by this
    # likelihood keeps long partnerships from being flagged in the end for knowing each other.
    room = sums[..., DECISIONS] * PAIR_BIAS**2
    biased = (z**2 * room / (1 + room) - np.log1p(room)) / 2
    return z, (cheating - np.maximum(biased, 0)) / math.log(10)
