"""What can be counted in a hand, and the shapes that it can have."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from assistant.bridge import DECK, SUITS, Card, Hand, Suit
from assistant.evaluation import distribution, honours

SHAPES = np.array([(*three, 13 - sum(three)) for three in product(range(14), repeat=3)])
SHAPES = SHAPES[SHAPES[:, 3] >= 0]
"""The 560 shapes of a hand, as suit lengths with spades first."""

_SHAPE_NUMBERS = np.zeros((14, 14, 14), np.intp)
_SHAPE_NUMBERS[tuple(SHAPES.T[:3])] = range(len(SHAPES))


def shape_numbers(held: NDArray[np.bool_]) -> NDArray[np.intp]:
    """The row of `SHAPES` for each hand, given as [hand, card]."""
    spades, hearts, diamonds, _ = np.einsum("hsr->sh", held.reshape(-1, 4, 13).view(np.int8))
    numbers: NDArray[np.intp] = _SHAPE_NUMBERS[spades, hearts, diamonds]
    return numbers


def total_points(held: NDArray[np.bool_]) -> NDArray[np.int64]:
    """Of each hand, given as [hand, card]."""
    totals: NDArray[np.int64] = _total_points()[held.reshape(-1, 4, 13) @ (1 << np.arange(13))]
    return np.asarray(totals.sum(axis=1))


@cache
def _total_points() -> NDArray[np.int64]:
    holdings = (Hand(mask).holding(Suit.SPADES) for mask in range(1 << 13))
    return np.array([distribution.total_points(holding) for holding in holdings], np.int64)


@dataclass(frozen=True, slots=True)
class Quantity:
    """Something counted card by card, such as points, aces or spades."""

    name: str
    values: tuple[int, ...] = field(repr=False)
    """What each card of the deck adds."""

    @classmethod
    def of(cls, name: str, value: Callable[[Card], float]) -> Quantity:
        return cls(name, tuple(int(value(card)) for card in DECK))

    @property
    def total(self) -> int:
        """How much the whole deck holds."""
        return sum(self.values)

    def count(self, held: NDArray[np.bool_]) -> NDArray[np.int8]:
        """How much each hand holds, given as [hand, card]."""
        counts: NDArray[np.int8] = np.einsum("hc,c->h", held, np.array(self.values, np.int8))
        return counts


def length_of(suit: Suit) -> Quantity:
    return Quantity.of(suit.name.lower(), lambda card: card.suit is suit)


def points_in(suit: Suit) -> Quantity:
    name = f"points in {suit.name.lower()}"
    return Quantity.of(name, lambda card: POINTS.values[card] * (card.suit is suit))


def number_of(name: str, cards: Iterable[Card]) -> Quantity:
    return Quantity.of(name, frozenset(cards).__contains__)


POINTS = Quantity.of("points", lambda card: honours.work.of_holding(card.rank))
CONTROLS = Quantity.of("controls", lambda card: honours.controls.of_holding(card.rank))
LENGTHS = tuple(map(length_of, SUITS))
