"""From the outcomes of single decisions to the evidence about a pair.

A turn is one player's decisions on one board, for one detector. Its score is a row of whole
numbers, and a pair's tally is the sum of its rows. So the order of boards never matters, not even
through rounding.
"""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from assistant.collusion.bets import Bets, Outcomes
from assistant.collusion.reports import Detector, Finding
from models.choices import Doubles

UNIT = 1_000_000
TURNS, DECISIONS, OBSERVED, EXPECTED, LEAN, LEAN_SQUARED, FIRST_BET = range(7)
"""The columns of a score row. Each bet has one, holding the log of its payout."""

PAIR_BIAS = {
    Detector.LEAD: 0.025,
    Detector.BID: 0.04,
    Detector.DOUBLE: 0.05,
    Detector.DEFENCE: 0.04,
    Detector.SIGHT: 0.025,
}
"""The spread allowed to honest pairs' own leans about the field's, in standard deviations a turn.
`kibitz-lab check-screen` measures the real spread."""
_EXCUSED = 2  # times that spread, for a pair whose declared methods say more than the field's


def turns(bets: Sequence[Bets]) -> tuple[NDArray[np.int64], NDArray[np.int32]]:
    """The players who had a turn, and their score rows.

    A turn's decisions all bear on the same unseen cards, so their payouts must not be multiplied.
    They share one stake, and their winnings add.
    """
    players, turn = np.unique(np.concatenate([each.players for each in bets]), return_inverse=True)
    columns = np.concatenate([_winnings(each.outcomes, each.stake) for each in bets]).T
    decisions, hits, chances, lean, *won = (np.bincount(turn, column) for column in columns)
    rows = [np.ones_like(lean), decisions, hits, chances, lean, lean**2, *np.log1p(won)]
    return players, np.rint(np.column_stack(rows) * UNIT).astype(np.int32)


def _winnings(outcomes: Outcomes, stake: float) -> Doubles:
    counts = np.ones_like(outcomes.hit), outcomes.hit, outcomes.chance
    return np.column_stack([*counts, stake * outcomes.lean, stake * (outcomes.payouts - 1)])


def weigh(
    detector: Detector, tallies: NDArray[np.int64], excused: bool | NDArray[np.bool_] = False
) -> list[Finding]:
    """What each tally, a sum of score rows, amounts to. See `Agreements.excuses`."""
    decisions, observed, expected = tallies[:, [DECISIONS, OBSERVED, EXPECTED]].T / UNIT
    z, evidence = z_and_evidence(tallies, PAIR_BIAS[detector])
    if np.any(excused):
        _, with_excuse = z_and_evidence(tallies, _EXCUSED * PAIR_BIAS[detector])
        evidence = np.where(excused, np.minimum(evidence, with_excuse), evidence)
    columns = (np.rint(decisions).astype(int), observed, expected, z, evidence)
    return [Finding(*row) for row in zip(*(column.tolist() for column in columns), strict=True)]


def z_and_evidence(tallies: NDArray[np.int64], bias: float) -> tuple[Doubles, Doubles]:
    """The standardised lean, and log10 of the e-value, along the last axis of `tallies`."""
    sums = tallies / UNIT
    z = sums[..., LEAN] / np.sqrt(np.maximum(sums[..., LEAN_SQUARED], 1 / UNIT))
    bets = sums[..., FIRST_BET:]
    top = bets.max(axis=-1)
    cheating = top + np.log(np.exp(bets - top[..., None]).mean(axis=-1))
    # How well a small honest bias of the pair's own explains the same lean. Dividing by this
    # likelihood keeps long partnerships from being flagged in the end for knowing each other.
    room = sums[..., TURNS] * bias**2
    biased = (z**2 * room / (1 + room) - np.log1p(room)) / 2
    return z, (cheating - np.maximum(biased, 0)) / math.log(10)
