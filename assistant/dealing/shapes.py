"""Drawing the shapes of all four hands together, without rejection."""

from __future__ import annotations

from collections.abc import Sequence
from math import factorial

import numpy as np
from numpy.typing import NDArray

from assistant.bridge import Side
from assistant.dealing.constraints.conditions import Between
from assistant.dealing.constraints.quantities import LENGTHS, SHAPES
from assistant.dealing.hands import Hands
from assistant.errors import IllegalError

_FACTORIALS = np.array([factorial(length) for length in range(14)], float)

# A shape as one number, in a base so large that adding two shapes never carries.
_BASE = 27
_CODES = (SHAPES[:, :3] @ _BASE ** np.arange(3)).astype(np.int16)
_DECK_CODE = 13 * (1 + _BASE + _BASE**2)


class Shapes:
    """Four shapes that make up the deck, as likely as the number of deals that they stand for.

    Points are counted for `anchor` alone: given its shape they are independent of the other
    shapes, which is not so for two seats. Raises `IllegalError` if no four shapes fit.
    """

    def __init__(self, hands: Sequence[Hands], anchor: Hands, limits: Sequence[Between]) -> None:
        weights = [
            (each.shares if each is anchor else each.shares > 0)
            / _FACTORIALS[np.maximum(each.wanted, 0)].prod(axis=1)
            for each in hands
        ]
        self._ns, self._ew = (_Partners(side, weights, limits) for side in Side)
        chances = self._ns.totals * self._ew.totals[::-1]
        if not chances.any():
            raise IllegalError("No deal fits: those four shapes cannot make up a deck.")
        self._chances = chances / chances.sum()

    def draw(self, count: int, rng: np.random.Generator) -> NDArray[np.intp]:
        """[deal, seat]: rows of `SHAPES`."""
        codes = rng.choice(len(self._chances), count, p=self._chances)
        north, south = self._ns.draw(codes, rng)
        east, west = self._ew.draw(_DECK_CODE - codes, rng)
        return np.stack([north, east, south, west], axis=1)


class _Partners:
    """Every two shapes open to a side, grouped by the code of their combined lengths."""

    def __init__(
        self, side: Side, weights: Sequence[NDArray[np.float64]], limits: Sequence[Between]
    ) -> None:
        both = np.outer(*(weights[seat] for seat in side.seats))
        for limit in limits:
            if limit.owner == side.seats and limit.quantity in LENGTHS:
                lengths = SHAPES[:, LENGTHS.index(limit.quantity)]
                fit = lengths[:, None] + lengths
                both *= (limit.low <= fit) & (fit <= limit.high)
        codes = (_CODES[:, None] + _CODES).ravel()
        pairs = np.flatnonzero((both.ravel() > 0) & (codes <= _DECK_CODE))
        self._pairs = pairs[np.argsort(codes[pairs], kind="stable")]
        codes, chances = codes[self._pairs], both.ravel()[self._pairs]
        self.totals = np.bincount(codes, chances, _DECK_CODE + 1)
        # Each group spans a length of one, so that a rare group is not lost to rounding.
        self._running = np.cumsum(chances / self.totals[codes])
        self._starts = np.cumsum(self.totals > 0) - 1

    def draw(
        self, codes: NDArray[np.intp], rng: np.random.Generator
    ) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        luck = rng.uniform(1e-8, 1 - 1e-8, len(codes))  # clear of rounding at a group's ends
        chosen = self._pairs[np.searchsorted(self._running, self._starts[codes] + luck)]
        return np.divmod(chosen, len(SHAPES))
