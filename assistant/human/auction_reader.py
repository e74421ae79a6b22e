"""Ranges for the hidden hands, and layouts that fit an auction."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from assistant.bridge import SEATS, SUITS, Auction, Seat, Suit, Vulnerability
from assistant.human.hearing import ARCHITECTURE, FEATURES, heard, opener
from models.hidden_hands import UNKNOWN, Layouts, beliefs, deal_out, deal_to_beliefs
from models.weights import SHIPPED, Floats, load_weights

SHIPPED_READER = SHIPPED / "hidden-hands.npz"
CONFIDENCE = 0.8


@dataclass(frozen=True, slots=True)
class Range:
    least: int
    most: int
    chance: float
    """That the true value lies within it."""

    @classmethod
    def of(cls, chances: Floats) -> Range:
        """The narrowest range that holds `CONFIDENCE`, and of those the likeliest."""
        below = np.concatenate([[0], chances.cumsum(dtype=float)])
        for width in range(1, len(below)):
            within = below[width:] - below[:-width]
            if within.max() >= CONFIDENCE:
                break
        least = int(within.argmax())
        return cls(least, least + width - 1, min(1.0, float(within.max())))

    def __contains__(self, value: float) -> bool:
        return self.least <= value <= self.most

    def __str__(self) -> str:
        return str(self.least) if self.least == self.most else f"{self.least}–{self.most}"


@dataclass(frozen=True, slots=True)
class HandInference:
    points: Range
    lengths: Mapping[Suit, Range]


@dataclass(frozen=True)
class AuctionReader:
    """Takes an auction, finished or not, and the cards that the player has seen."""

    weights: Mapping[str, Floats]

    @staticmethod
    @cache
    def load(path: Path = SHIPPED_READER) -> AuctionReader:
        return AuctionReader(load_weights(path, ARCHITECTURE).arrays)

    def infer(
        self, auction: Auction, vulnerability: Vulnerability | None, known: Layouts
    ) -> dict[Seat, HandInference]:
        """For each hand that is not wholly known."""
        vector, turned = _vector(auction, vulnerability), _turn(known, -opener(auction))
        [points], [lengths] = beliefs(self.weights, vector, turned[None])
        return {
            seat: HandInference(
                Range.of(points[place]), {suit: Range.of(lengths[suit, place]) for suit in SUITS}
            )
            for seat in SEATS
            if (known == seat).sum() < 13
            for place in [(seat - opener(auction)) % 4]
        }

    def sample(
        self,
        auction: Auction,
        vulnerability: Vulnerability | None,
        known: Layouts,
        random: np.random.Generator,
    ) -> Layouts:
        """A whole layout for each row of `known`, as likely as the auction makes it."""
        vector, turned = _vector(auction, vulnerability), _turn(known, -opener(auction))
        deal = deal_to_beliefs if (turned == turned[0]).all() else deal_out
        dealt = deal(self.weights, vector, turned, random)
        return _turn(dealt, opener(auction))


def _vector(auction: Auction, vulnerability: Vulnerability | None) -> Floats:
    vector = np.zeros((1, FEATURES), np.float32)
    vector.put([feature for feature, _ in heard(auction, vulnerability)], 1)
    return vector


def _turn(layouts: Layouts, seats: int) -> Layouts:
    return np.where(layouts == UNKNOWN, UNKNOWN, (layouts + int(seats)) % 4).astype(np.int8)
