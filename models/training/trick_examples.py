"""Solved deals as training rows: one deal in one strain, with trumps moved to the first suit."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from models.tricks.features import GONE, NOTRUMP, TRUMPS_FIRST, Holders, holders_of

Small = NDArray[np.int8]

UNKNOWN = -1


@dataclass(frozen=True)
class Examples:
    holders: Holders
    has_trumps: NDArray[np.bool_]
    tricks: Small
    """[row, declarer]"""
    lead_costs: Small
    """[row, suit, rank]: the tricks that leading the card gives away, or `UNKNOWN`."""

    @classmethod
    def of_tables(cls, cards: Small, tables: Small) -> Examples:
        """From [deal, seat, card] places in the deck and [deal, strain, declarer] tricks."""
        holders = holders_of(cards).repeat(5, axis=0)
        return cls._of(holders, tables.reshape(-1, 4), np.full_like(holders, UNKNOWN))

    @classmethod
    def of_leads(cls, cards: Small, tricks: Small) -> Examples:
        """From the cards, and declarer's tricks after each is led. Row `n` is in strain `n % 5`."""
        best = tricks.min(axis=-1, keepdims=True)
        holders, in_deck_order = holders_of(cards), cards.reshape(len(cards), -1).argsort()
        costs = np.full_like(holders, UNKNOWN)
        by_hand = (tricks - best).reshape(len(cards), -1)
        costs[holders != GONE] = np.take_along_axis(by_hand, in_deck_order, axis=1).ravel()
        return cls._of(holders, np.roll(best[..., 0], -1, axis=1), costs)

    @classmethod
    def _of(cls, holders: Holders, tricks: Small, costs: Small) -> Examples:
        rows = np.arange(len(holders))
        suits = rows[:, None], TRUMPS_FIRST[rows % 5]
        return cls(holders[suits], rows % 5 != NOTRUMP, tricks, costs[suits])

    @classmethod
    def join(cls, parts: Sequence[Examples]) -> Examples:
        return cls(*map(np.concatenate, zip(*(vars(part).values() for part in parts), strict=True)))

    def sample(self, count: int, rng: np.random.Generator) -> Examples:
        return self[rng.integers(len(self), size=count)]

    def with_spots_shuffled(self, kept: float, rng: np.random.Generator) -> Examples:
        """Redeal all but the top `kept` cards of each suit, keeping every hand's shape.

        This seldom changes a result, and makes a deal harder to learn by heart. An ending has
        shorter suits, and keeps fewer in proportion.
        """
        ranks = np.arange(13)
        is_top = ranks < kept * self.sizes[:, None, None] / 13
        keys = np.where(is_top, ranks, 13 + rng.random(self.holders.shape))
        order = np.where(self.holders == GONE, np.inf, keys).argsort()
        holders, costs = (np.take_along_axis(a, order, 2) for a in (self.holders, self.lead_costs))
        return Examples(holders, self.has_trumps, self.tricks, costs)

    @property
    def sizes(self) -> Small:
        """The cards in each hand."""
        sizes: Small = (self.holders == 0).sum(axis=(1, 2), dtype=np.int8)
        return sizes

    def __getitem__(self, rows: NDArray[np.int_] | NDArray[np.bool_]) -> Examples:
        return Examples(*(column[rows] for column in vars(self).values()))

    def __len__(self) -> int:
        return len(self.holders)
