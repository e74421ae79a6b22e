"""What the net is shown of a deal. The trainer uses the same code.

Each seat's holding in each suit is described from that seat's own point of view, so that one set
of weights serves every seat and every suit.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from models.weights import Floats

Holders = NDArray[np.int8]
"""[deal, suit, rank]: the seat, 0 to 3 clockwise, that holds each card from the ace down."""

GONE = 4
"""The holder of a card that is missing from an ending."""

NOTRUMP = 4

TRUMPS_FIRST = np.array([[0, 1, 2, 3], [1, 0, 2, 3], [2, 1, 0, 3], [3, 1, 2, 0], [0, 1, 2, 3]])
"""[strain]: an order of the suits that starts with trumps."""

HALF_ROOT = 0.5**0.5
"""Scales a sum and a difference, so that folding keeps a vector's length."""

_TOP_CARDS = 5  # compared one by one with the other hands' cards, as is the lowest
_NO_CARD = 13
_SEATS = np.arange(4, dtype=np.int8)
_RANKS = np.arange(13, dtype=np.int8)
_BITS = (1 << np.arange(13)).astype(np.float32)


def _holding_tables() -> tuple[NDArray[np.int8], NDArray[np.int8]]:
    """For each of the 8,192 holdings: its own counts, and the ranks of its compared cards."""
    held = (np.arange(1 << 13, dtype=np.int16)[:, None] >> _RANKS & 1).astype(np.int8)
    running = held.cumsum(axis=1, dtype=np.int8)
    length = running[:, -1:]
    ranks = np.sort(np.where(held, _RANKS, _NO_CARD))
    lowest = np.take_along_axis(ranks, np.maximum(length - 1, 0), axis=1)
    own = np.hstack([held, running, length > _RANKS[:8]])
    return own, np.hstack([ranks[:, :_TOP_CARDS], lowest])


_OWN_COUNTS, _COMPARED_RANKS = _holding_tables()

_WIDTHS = 13, 13, 8 + 2 * (_TOP_CARDS + 1) ** 2
_SCALES = np.array([1, 0.5, 1], np.float32).repeat(_WIDTHS)
_MEANS = np.array([0.25, 1, 0.4], np.float32).repeat(_WIDTHS)
HOLDING_FEATURES = sum(_WIDTHS)


def holding_features(holders: Holders) -> Floats:
    """[half, suit, deal, feature]: the cards, the length, and which card beats which.

    They are folded as the net's states are: partners' sums are one half, and their differences
    the other.
    """
    by_suit = holders.transpose(1, 0, 2)
    holdings = ((by_suit[:, :, None] == _SEATS[:, None]) @ _BITS).astype(np.intp)
    ranks = _COMPARED_RANKS[holdings]
    # The right-hand opponent is covered too: we are that player's left-hand opponent.
    others = np.concatenate([np.roll(ranks, -turns, axis=2) for turns in (1, 2)], axis=-1)
    beats = (ranks[..., :, None] < others[..., None, :]).reshape(*holdings.shape, -1)
    counts = np.concatenate([_OWN_COUNTS[holdings], beats], axis=-1, dtype=np.int8)
    near, far = counts[:, :, :2], counts[:, :, 2:]
    folded = np.stack([near + far, near - far]).astype(np.float32)
    folded *= HALF_ROOT * _SCALES
    folded[0] -= 2 * HALF_ROOT * _MEANS
    return folded.reshape(2, 4, len(holders), 2 * HOLDING_FEATURES)


EVERY_CARD = np.arange(52)
_STEPS = (np.arange(14)[:, None] > np.arange(5)) - np.float32(0.3)
CARD_FEATURES = 2 * 4 * _STEPS.shape[1]


def card_features(holders: Holders, cards: NDArray[np.int_] = EVERY_CARD) -> Floats:
    """[deal, card, feature]: how many higher and lower cards each seat has in the suit.

    Seats count from the card's holder. Touching cards in one hand get the same features, and
    so the same value as leads.
    """
    held = holders[..., None] == _SEATS
    running = held.cumsum(axis=2, dtype=np.int8)
    changes = holders[..., 1:] != holders[..., :-1]
    edge = np.ones_like(changes[..., :1])
    starts = np.concatenate([edge, changes], axis=-1)[..., None]
    ends = np.concatenate([changes, edge], axis=-1)[..., None]
    higher = np.maximum.accumulate((running - held) * starts, axis=2)
    lower = np.maximum.accumulate(((running[:, :, -1:] - running) * ends)[:, :, ::-1], axis=2)
    suits, ranks = np.divmod(cards[:, None], 13)
    clockwise = (holders[:, suits, ranks] + _SEATS) % 4
    places = np.arange(len(holders))[:, None, None], suits, ranks, clockwise
    counts = np.concatenate([higher[places], lower[:, :, ::-1][places]], axis=-1)
    return _STEPS.take(counts, axis=0).reshape(len(holders), len(cards), CARD_FEATURES)


def holders_of(cards: NDArray[np.int8]) -> Holders:
    """From [deal, seat, card] places in the deck. An ending's cards are promoted to fill gaps."""
    holders = np.full((len(cards), 52), GONE, np.int8)
    holders[np.arange(len(cards))[:, None, None], cards] = _SEATS[:, None]
    return promoted(holders.reshape(-1, 4, 13))


def promoted(holders: Holders) -> Holders:
    """With each suit's cards moved up to fill the gaps that those which are `GONE` have left."""
    return np.take_along_axis(holders, (holders == GONE).argsort(kind="stable"), axis=-1)


def sizes(holders: Holders) -> NDArray[np.int_]:
    """The cards in each hand."""
    return np.asarray((holders == 0).sum(axis=(1, 2)))
