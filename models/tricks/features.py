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

_TOP_CARDS = 5  # compared one by one with the other hands' cards, as is the lowest
_NO_CARD = 13
_SEATS = np.arange(4, dtype=np.int8)
_BITS = (1 << np.arange(13)).astype(np.float32)


def _holding_tables() -> tuple[Floats, NDArray[np.int8]]:
    """For each of the 8,192 holdings: its own features, and the ranks of its compared cards."""
    held = np.arange(1 << 13)[:, None] >> np.arange(13) & 1
    length = held.sum(axis=1, keepdims=True)
    own = np.hstack([held - 0.25, held.cumsum(axis=1) / 2 - 1, (length > np.arange(8)) - 0.4])
    ranks = np.sort(np.where(held, np.arange(13), _NO_CARD))
    lowest = np.take_along_axis(ranks, np.maximum(length - 1, 0), axis=1)
    return own.astype(np.float32), np.hstack([ranks[:, :_TOP_CARDS], lowest]).astype(np.int8)


_OWN_FEATURES, _COMPARED_RANKS = _holding_tables()

HOLDING_FEATURES = _OWN_FEATURES.shape[1] + 2 * (_TOP_CARDS + 1) ** 2


def holding_features(holders: Holders) -> Floats:
    """[deal, suit, seat, feature]: the cards, the length, and which card beats which."""
    holdings = ((holders[:, :, None] == _SEATS[:, None]) @ _BITS).astype(np.intp)
    ranks = _COMPARED_RANKS[holdings]
    # The right-hand opponent is covered too: we are that player's left-hand opponent.
    others = np.concatenate([np.roll(ranks, -turns, axis=2) for turns in (1, 2)], axis=-1)
    beats = (ranks[..., :, None] < others[..., None, :]).reshape(*holdings.shape, -1)
    return np.concatenate([_OWN_FEATURES[holdings], beats - np.float32(0.4)], axis=-1)


_STEPS = np.arange(5)
CARD_FEATURES = 2 * 4 * len(_STEPS)


def card_features(holders: Holders) -> Floats:
    """[deal, suit, rank, feature]: how many higher and lower cards each seat has in the suit.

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
    clockwise = (holders[..., None] + _SEATS) % 4
    counts = [np.take_along_axis(side, clockwise, axis=-1) for side in (higher, lower[:, :, ::-1])]
    steps = np.concatenate(counts, axis=-1)[..., None] > _STEPS
    return steps.reshape(*holders.shape, CARD_FEATURES) - np.float32(0.3)


def holders_of(cards: NDArray[np.int8]) -> Holders:
    """From [deal, seat, card] places in the deck. An ending's cards are promoted to fill gaps."""
    holders = np.full((len(cards), 52), GONE, np.int8)
    holders[np.arange(len(cards))[:, None, None], cards] = _SEATS[:, None]
    by_suit = holders.reshape(-1, 4, 13)
    return np.take_along_axis(by_suit, (by_suit == GONE).argsort(kind="stable"), axis=-1)
