"""How one opening lead bears on the suspicion that the leader knows partner's hand.

Each way of cheating is a bet that pays 1 on average to an honest leader, however eccentric, and
more to a cheat. Multiplied over a pair's leads, the payouts are an e-value.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from assistant.collusion.evidence import terms
from assistant.collusion.lead_view import KINDS, Leads
from models.leads import Doubles, Expectations

PLAUSIBLE = 0.15
"""A lead that the field makes at least this often would raise no eyebrow."""

# Leading partner's best suit on this share of boards: any suit, or only a plausible one.
_BLATANT_RATES = np.array([0.1, 0.25, 0.5, 0.9])
_CAREFUL_RATES = np.array([0.4, 0.9])
# Leaning towards partner's support: stakes per Work point of lean.
_STAKES = np.array([0.04, 0.08, 0.16])
# No lead is taken as less likely than this, and no lean counts for more than that: together
# they bound what one board can add.
_RAREST = 0.03
_GREATEST_LEAN = 5.5


@dataclass(frozen=True)
class Field:
    """What the honest field does beyond the nets' expectations, by kind of auction.

    Partners know their own auctions better than any net, so honest leads lean to partner too.
    """

    lean: Doubles
    """Mean lean per unit of variance."""
    hits: Doubles
    """Leads of partner's best suit, over the number that the net expects."""
    payouts: Doubles
    """(kinds, bets): each bet's mean payout."""

    @classmethod
    def measure(cls, leads: Leads, expected: Expectations) -> Field:
        def by_kind(values: Doubles) -> Doubles:
            """A kind that the archive lacks gets the mean of all."""
            kinds = (leads.kind == kind for kind in range(KINDS))
            return np.array([(values[rows] if rows.any() else values).mean(0) for rows in kinds])

        raw_lean, variance = lean(leads, expected)
        field_lean = by_kind(raw_lean) / by_kind(variance)
        centred = raw_lean - field_lean[leads.kind] * variance
        return cls(
            lean=field_lean,
            hits=by_kind(_of_lead(leads, leads.best)) / by_kind(_of_lead(leads, expected.best)),
            payouts=by_kind(_payouts(leads, expected, centred)),
        )


def score_leads(leads: Leads, expected: Expectations, field: Field) -> NDArray[np.int32]:
    """One row of evidence terms for each lead."""
    raw_lean, variance = lean(leads, expected)
    centred = raw_lean - field.lean[leads.kind] * variance
    return terms(
        observed=_of_lead(leads, leads.best),
        expected=_of_lead(leads, expected.best) * field.hits[leads.kind],
        lean=centred,
        payouts=_payouts(leads, expected, centred) / field.payouts[leads.kind],
    )


def lean(leads: Leads, expected: Expectations) -> tuple[Doubles, Doubles]:
    """How much better partner's cards suit the lead than the field's choices, and its variance.

    Both nets' expectations are subtracted, so its mean is zero if either of them is right.
    """
    surprise = leads.support - expected.support
    surprise -= (expected.policy * surprise).sum(1, keepdims=True)
    chosen = _of_lead(leads, surprise).clip(-_GREATEST_LEAN, _GREATEST_LEAN)
    return chosen, (expected.policy * surprise**2).sum(1)


def _payouts(leads: Leads, expected: Expectations, centred_lean: Doubles) -> Doubles:
    policy = np.maximum(_of_lead(leads, expected.policy), _RAREST)[:, None]

    def best_among(suits: NDArray[np.bool_], rates: Doubles) -> Doubles:
        chances = expected.best * suits
        chance = _of_lead(leads, chances) / chances.sum(1)
        was_best = _of_lead(leads, leads.best_of(suits))
        # The likelihood ratio over its own expectation under the belief net. Without the
        # divisor, an honest player who likes odd leads would look like a cheat.
        honest = (1 - rates) * policy
        payouts: Doubles = (honest + rates * was_best[:, None]) / (honest + rates * chance[:, None])
        return payouts

    return np.hstack(
        [
            best_among(leads.views.held, _BLATANT_RATES),
            best_among(expected.policy >= PLAUSIBLE, _CAREFUL_RATES),
            1 + _STAKES * centred_lean.clip(-_GREATEST_LEAN, _GREATEST_LEAN)[:, None],
        ]
    )


def _of_lead(leads: Leads, by_suit: Doubles) -> Doubles:
    chosen: Doubles = by_suit[np.arange(len(leads)), leads.led]
    return chosen
