"""The net's answer is a centre and a sharpness: a logistic curve, cut into whole tricks."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from models.weights import Floats

_BOUNDARIES = np.arange(13, dtype=np.float32) + 0.5


def logistic(x: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(0.5 * x))  # this form cannot overflow


def at_least(centre: Floats, sharpness: Floats) -> Floats:
    """The chances of taking at least 1, 2 … 13 tricks, along a new last axis."""
    return logistic((centre[..., None] - _BOUNDARIES) * sharpness[..., None])


def median_tricks(chances: Floats) -> NDArray[np.int_]:
    """The most tricks that are likelier than not, from the result of `at_least`."""
    return np.asarray((chances > 0.5).sum(axis=-1))
