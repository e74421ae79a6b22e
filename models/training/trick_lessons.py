"""What the trick net learns from, and how the mixture changes in the course of its training."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import astuple, dataclass

import numpy as np
from numpy.typing import NDArray

from models.choices import Rows
from models.tricks.features import GONE, NOTRUMP, TRUMPS_FIRST, Holders, holders_of

Small = NDArray[np.int8]

UNKNOWN = -1


@dataclass(frozen=True)
class Examples(Rows):
    """A row is one deal in one strain, with trumps moved to the first suit."""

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


@dataclass(frozen=True)
class Lessons:
    """What there is to learn from. There must be whole deals, with tables or with leads."""

    tables: Examples | None
    leads: Examples | None
    endings: Examples | None


@dataclass(frozen=True)
class Stage:
    progress: float
    """From 0 at the first batch to 1 after the last."""
    pace: float
    """The fraction of the full learning rate."""
    endings: float
    """The share of a batch that is endings."""
    extra_notrump: float
    """The share kept for whole deals in notrump, beyond their one in five of the rest."""
    cards_kept: float
    """How many of each suit's top cards are not shuffled."""
    lead_weight: float
    """Of the loss on leads, against the loss on tricks."""


# The first half learns card play from endings and their leads, which are cheap to solve. The
# second turns to whole deals, and to notrump, which is the hardest strain.
SCHEDULE = (
    Stage(0.00, pace=1.000, endings=0.700, extra_notrump=0.00, cards_kept=6.00, lead_weight=3.0),
    Stage(0.22, pace=1.000, endings=0.595, extra_notrump=0.00, cards_kept=7.20, lead_weight=3.0),
    Stage(0.50, pace=0.455, endings=0.461, extra_notrump=0.00, cards_kept=8.73, lead_weight=3.0),
    Stage(0.52, pace=0.400, endings=0.350, extra_notrump=0.12, cards_kept=8.73, lead_weight=1.5),
    Stage(1.00, pace=0.000, endings=0.300, extra_notrump=0.12, cards_kept=9.00, lead_weight=1.5),
)


def stage_at(progress: float, schedule: Sequence[Stage]) -> Stage:
    """Each setting moves in a straight line from one stage to the next."""
    settings = list(zip(*map(astuple, schedule), strict=True))
    return Stage(*(float(np.interp(progress, settings[0], values)) for values in settings))
