"""The net that reads an auction: where the unseen cards are, given any cards that are known.

Asked once, it gives each hand's points and suit lengths. `dealing` asks it again as it deals.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from models.blas import one_thread
from models.layers import dense, softmax, summed
from models.weights import Floats

Layouts = NDArray[np.int8]
"""[layout, card]: the seat that holds each card of the deck, or `UNKNOWN`."""

UNKNOWN = 4
DEALING_ORDER = np.arange(52).reshape(4, 13).T.ravel()
"""Aces first and twos last, so that the points are settled before the shapes."""

KINDS = 6
"""Of card in a suit: the five honours, and the spot cards, which no call tells apart."""
MOST_POINTS = 37
CARD_FEATURES = 4 * 5 * 5 + 4 * 5 * 9 + 5 * 24 + 4 * 13

WORK = np.tile(np.array([4, 3, 2, 1] + [0] * 9, np.float32), 4)
_NEVER = np.float32(-1e4)
_HOLDERS = np.eye(5, dtype=np.float32)
_EXCEEDS = np.tri(41, k=-1, dtype=np.float32)

ARCHITECTURE = "human-hands-1"
SHOWN = 14
"""Figures for a seat: the mean and spread of its points, then, for the four suits, the means of
their lengths, the spreads of those, and the means of their points."""


class Heard(NamedTuple):
    places: NDArray[np.int64]
    """[auction, k]: its features."""
    limits: Floats
    """[auction, seat, suit or points, value]: log odds against what an explanation rules out."""


class Tally(NamedTuple):
    """What is placed so far. The last axis is the four seats and `UNKNOWN`."""

    held: Floats
    """[layout, suit, rank, seat]"""
    lengths: Floats
    """[layout, suit, seat]"""
    points: Floats
    """[layout, seat]"""
    vacant: Floats
    """[layout, seat], for the four seats only."""

    @classmethod
    def of(cls, layouts: Layouts) -> Tally:
        held = _HOLDERS.take(layouts, axis=0)
        by_suit = held.reshape(-1, 4, 13, 5)
        lengths = np.ones(13, np.float32) @ by_suit
        return cls(by_suit, lengths, WORK @ held, 13 - lengths.sum(1)[:, :4])

    def features(self) -> Floats:
        counts = (self.lengths, 9), (self.points, 24), (self.vacant, 13)
        steps = (_EXCEEDS[:, :most].take(count.astype(int), axis=0) for count, most in counts)
        parts = self.held[:, :, :5], *steps
        return np.concatenate([part.reshape(len(part), -1) for part in parts], axis=1)

    def holder_odds(self) -> Floats:
        """[layout, seat]: log odds by vacant places, which the net has only to correct."""
        return np.where(self.vacant > 0, np.log(np.maximum(self.vacant, 1)), _NEVER)

    def possible_points(self) -> Floats:
        """[layout, seat, points]: 0 where possible, and hugely negative elsewhere."""
        room = np.minimum(self.points[:, UNKNOWN:], 4 * self.vacant)
        return _between(self.points[:, :4], room, MOST_POINTS)

    def possible_lengths(self) -> Floats:
        """[layout, suit, seat, length], likewise."""
        room = np.minimum(self.lengths[..., UNKNOWN:], self.vacant[:, None])
        return _between(self.lengths[..., :4], room, 13)


def _between(least: Floats, room: Floats, top: int) -> Floats:
    above = np.arange(top + 1, dtype=np.float32) - least[..., None]
    return np.where((above >= 0) & (above <= room[..., None]), np.float32(0), _NEVER)


def hear(weights: Mapping[str, Any], said: Any) -> Any:
    """The "auction" layer's sums, encoded. Like `think`, it runs on PyTorch's tensors too."""
    heard = said.clip(min=0)
    return heard + dense(weights, "meaning", heard).clip(min=0)


def think(weights: Mapping[str, Any], heard: Any, cards: Any) -> Any:
    """The state that the "holders", "points" and "lengths" layers read."""
    told = dense(weights, "message", heard) + weights["cards_bias"]
    zeros = 0 * weights["cards_bias"]  # NumPy clips at a row twice as fast as at a number
    state = (cards @ weights["cards"] + told).clip(min=zeros)
    for layer in ("first", "second"):
        state = state + dense(weights, layer, state).clip(min=zeros)
    return state


def summary(weights: Mapping[str, Any], name: str, heard: Any, state: Any) -> Any:
    """Logits of "points" or "lengths". What the calls say outright bypasses the state."""
    return dense(weights, name, state) + dense(weights, f"{name}_said", heard)


@one_thread()
def beliefs(weights: Mapping[str, Floats], auction: Heard, known: Layouts) -> tuple[Floats, Floats]:
    """The chances of [n, seat, points] and of [n, suit, seat, length]."""
    points, lengths, _ = _beliefs(weights, auction, Tally.of(known))
    return points, lengths


@one_thread()
def shown(weights: Mapping[str, Floats], auctions: Heard) -> Floats:
    """[auction, seat, `SHOWN`]: what the calls tell someone who sees no cards."""
    nothing = Tally.of(np.full((1, 52), UNKNOWN, np.int8))
    points, lengths, state = _beliefs(weights, auctions, nothing)
    holders = softmax(dense(weights, "holders", state).reshape(-1, 4, KINDS, 4)[:, :, :4])
    by_suit = (*_moments(lengths), WORK[:4] @ holders)
    return np.dstack([*_moments(points), *(each.transpose(0, 2, 1) for each in by_suit)])


def _beliefs(
    weights: Mapping[str, Floats], auction: Heard, tally: Tally
) -> tuple[Floats, Floats, Floats]:
    heard = hear(weights, summed(weights, "auction", auction.places))
    state = think(weights, heard, tally.features())
    points = summary(weights, "points", heard, state).reshape(len(state), 4, -1)
    lengths = summary(weights, "lengths", heard, state).reshape(-1, 4, 4, 14)
    points += tally.possible_points() + auction.limits[:, :, 4]
    lengths += tally.possible_lengths() + auction.limits[:, :, :4, :14].transpose(0, 2, 1, 3)
    return softmax(points), softmax(lengths), state


def _moments(chances: Floats) -> tuple[Floats, Floats]:
    values = np.arange(chances.shape[-1], dtype=np.float32)
    rows = chances.reshape(-1, len(values))
    mean, square = ((rows @ each).reshape(chances.shape[:-1]) for each in (values, values**2))
    return mean, np.sqrt((square - mean**2).clip(0))
