"""What the trick net learns from, and in what mixture."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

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
    """[row, declarer], or `UNKNOWN`."""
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
    def of_positions(cls, holders: Holders, strains: Small, tricks: Small) -> Examples:
        """From [row, suit, rank] holders, with gaps, and the tricks that a lead leaves to the
        leader's opponents. Those are `UNKNOWN` for all but the leader's cards.
        """
        promoted = (holders == GONE).argsort(kind="stable")
        holders, tricks = (np.take_along_axis(a, promoted, -1) for a in (holders, tricks))
        is_led = tricks != UNKNOWN
        best = tricks.min(axis=(1, 2), where=is_led, initial=13, keepdims=True)
        declarers = (holders.max(axis=(1, 2), where=is_led, initial=0) - 1) % 4
        taken = np.where(declarers[:, None] == np.arange(4), best[:, 0], UNKNOWN)
        return cls._of(holders, taken, np.where(is_led, tricks - best, UNKNOWN), strains)

    @classmethod
    def _of(
        cls, holders: Holders, tricks: Small, costs: Small, strains: Small | None = None
    ) -> Examples:
        rows = np.arange(len(holders))
        played_in = rows % 5 if strains is None else strains
        suits = rows[:, None], TRUMPS_FIRST[played_in]
        return cls(holders[suits], played_in != NOTRUMP, tricks, costs[suits])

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
class Lesson:
    """One kind of example, and its part in the training."""

    examples: Examples
    share: float
    """Of a batch."""
    cards_kept: float
    """As in `Examples.with_spots_shuffled`. The scarcer the examples, the fewer."""


def lessons(tables: Examples, leads: Examples | None) -> list[Lesson]:
    """The syllabus, without the kinds of example that there are none of.

    Endings are cheap to solve, and teach card play. Whole deals are the aim, but there are few
    enough to be learned by heart.
    """
    found = [Lesson(tables, 0.4, cards_kept=9)]
    if leads:
        sizes, is_from_play = leads.sizes, (leads.tricks == UNKNOWN).any(axis=1)
        found += [
            Lesson(leads[~is_from_play & (sizes > 10)], 0.27, cards_kept=10),
            Lesson(leads[~is_from_play & (sizes == 10)], 0.14, cards_kept=10),
            Lesson(leads[~is_from_play & (sizes == 9)], 0.05, cards_kept=11),
            Lesson(leads[~is_from_play & (sizes < 9)], 0.03, cards_kept=13),
            Lesson(leads[is_from_play & (sizes > 11)], 0.06, cards_kept=9),
            Lesson(leads[is_from_play & (sizes <= 11)], 0.05, cards_kept=13),
        ]
    return [lesson for lesson in found if lesson.examples]


def batch(syllabus: Sequence[Lesson], rows: int, rng: np.random.Generator) -> Examples:
    shares = np.array([lesson.share for lesson in syllabus])
    counts = rng.multinomial(rows, shares / shares.sum())
    return Examples.join(
        [
            lesson.examples.sample(count, rng).with_spots_shuffled(lesson.cards_kept, rng)
            for lesson, count in zip(syllabus, counts, strict=True)
        ]
    )
