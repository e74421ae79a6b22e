"""A hand's profile is its shape and its points: which ones a condition leaves open to a seat."""

from __future__ import annotations

from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from assistant.analysis.constraints.conditions import (
    AllOf,
    AnyOf,
    Between,
    Condition,
    Not,
    Shaped,
    Totalled,
)
from assistant.analysis.constraints.quantities import LENGTHS, POINTS, SHAPES, Quantity
from assistant.bridge import Seat

Profiles: TypeAlias = NDArray[np.bool_]
"""[row of `SHAPES`, points]"""

_EVERY = np.ones((len(SHAPES), POINTS.total + 1), np.bool_)


def open_profiles(condition: Condition, seat: Seat, *, truth: bool = True) -> Profiles:
    """The profiles with which the condition might come out as `truth`.

    It errs only by leaving a profile open, so dealing from these loses no deal.
    """
    match condition:
        case Not(part):
            return open_profiles(part, seat, truth=not truth)
        case AllOf(parts) | AnyOf(parts):
            each = [open_profiles(part, seat, truth=truth) for part in parts]
            if isinstance(condition, AllOf) == truth:
                return np.asarray(np.all([_EVERY, *each], axis=0))
            return np.asarray(np.any(each, axis=0))
        case Shaped(owner, allowed) if owner == (seat,):
            return np.asarray(_EVERY & np.equal(allowed, truth)[:, None])
        case Between(owner, quantity, low, high) if owner == (seat,):
            amounts = np.arange(quantity.total + 1)
            wanted = ((low <= amounts) & (amounts <= high)) == truth
            if quantity in LENGTHS:
                return np.asarray(_EVERY & wanted[SHAPES[:, LENGTHS.index(quantity)], None])
            return np.asarray(_EVERY & _together(quantity)[wanted].any(axis=0))
        case Totalled(owner, low, high) if truth and owner == (seat,):
            points, shortage = np.arange(POINTS.total + 1), np.maximum(0, 3 - SHAPES).sum(axis=1)
            return np.asarray((points <= high) & (points + shortage[:, None] >= low))
        case _:
            return _EVERY


@lru_cache(maxsize=64)
def _together(quantity: Quantity) -> NDArray[np.bool_]:
    """[amount, points]: whether some set of cards has both. Three aces are never 5 points."""
    reached = np.zeros((quantity.total + 1, POINTS.total + 1), np.bool_)
    reached[0, 0] = True
    for card_adds in zip(quantity.values, POINTS.values, strict=True):
        reached |= np.roll(reached, card_adds, axis=(0, 1))
    return reached
