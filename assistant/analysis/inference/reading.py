"""Ranges for the hidden hands, and layouts that fit an auction."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from assistant.analysis.inference.hearing import ARCHITECTURE, FEATURES, heard, opener
from assistant.analysis.inference.promises import promises
from assistant.bridge import SEATS, SUITS, Auction, Seat, Suit, Vulnerability
from models.hidden_hands import UNKNOWN, Layouts, beliefs, deal_out, deal_to_beliefs
from models.weights import SHIPPED, Floats, load_weights

SHIPPED_READER = SHIPPED / "hidden-hands.npz"
CONFIDENCE = 0.8

# Explanations are too rare in the archive for the net to trust their figures as far as they
# deserve. These factors on its odds of a broken promise fit the boards that it trained on.
_BROKEN_POINTS, _BROKEN_LENGTH = 0.25, 0.05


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
        points, lengths = self._believe(auction, vulnerability, _turn(known, -opener(auction)))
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
        if (turned == turned[0]).all():
            believed = self._believe(auction, vulnerability, turned[0])
            dealt = deal_to_beliefs(self.weights, vector, turned, believed, random)
        else:
            dealt = deal_out(self.weights, vector, turned, random)
        return _turn(dealt, opener(auction))

    def _believe(
        self, auction: Auction, vulnerability: Vulnerability | None, known: Layouts
    ) -> tuple[Floats, Floats]:
        [points], [lengths] = beliefs(self.weights, _vector(auction, vulnerability), known[None])
        promised = {
            (
                (auction.caller(alert.index) - opener(auction)) % 4,
                promise.suit,
                promise.least,
                promise.most,
            )
            for alert in auction.alerts
            for promise in promises(alert.explanation)
        }
        for seat, suit, least, most in promised:
            chances = lengths[suit, seat] if suit else points[seat]
            values = np.arange(len(chances))
            broken = (values < (least or 0)) | (values > (values[-1] if most is None else most))
            chances[broken] *= _BROKEN_LENGTH if suit else _BROKEN_POINTS
            chances /= chances.sum()
        return points, lengths


def _vector(auction: Auction, vulnerability: Vulnerability | None) -> Floats:
    vector = np.zeros((1, FEATURES), np.float32)
    vector.put([feature for feature, _ in heard(auction, vulnerability)], 1)
    return vector


def _turn(layouts: Layouts, seats: int) -> Layouts:
    return np.where(layouts == UNKNOWN, UNKNOWN, (layouts + int(seats)) % 4).astype(np.int8)
