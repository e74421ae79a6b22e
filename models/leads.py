"""The opening-lead net: what the field would lead, and what partner is expected to hold.

It sees only what the leader saw. The auction is digested once and handed to each of four suit
tokens, which share their weights and compare themselves through their mean.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from models.dense import dense

BLOCKS = 2

Doubles = NDArray[np.float64]


@dataclass(frozen=True)
class Views:
    """What `n` leaders saw."""

    auction: NDArray[np.uint8]
    """(n, auction features)"""
    suits: NDArray[np.uint8]
    """(n, 4, suit features)"""
    held: NDArray[np.bool_]
    """(n, 4): the suits that can be led."""

    def __getitem__(self, rows: NDArray[Any]) -> Views:
        return Views(self.auction[rows], self.suits[rows], self.held[rows])

    def __len__(self) -> int:
        return len(self.held)


@dataclass(frozen=True)
class Expectations:
    """Each is (n, 4), by suit."""

    policy: Doubles
    """The chance that the field leads the suit."""
    best: Doubles
    """The chance that it is partner's best, among the suits that can be led."""
    support: Doubles
    """Partner's expected support for it."""


def forward(weights: Mapping[str, Any], auction: Any, suits: Any) -> Any:
    """(n, 4, 3): policy logits, best-suit logits and support.

    It uses only operations that NumPy and PyTorch spell alike, so the trainer runs this very code.
    """
    layer = partial(dense, weights)
    heard = layer("spread", layer("auction", auction).clip(min=0))
    state = (heard.reshape(len(suits), 4, -1) + layer("suit", suits)).clip(min=0)
    for block in range(BLOCKS):
        hidden = layer(f"own{block}", state) + layer(f"others{block}", state.mean(1))[:, None]
        state = state + layer(f"update{block}", hidden.clip(min=0))
    return layer("heads", state)


def expect(
    nets: Sequence[Mapping[str, Any]], views: Views, folds: NDArray[np.int64], chunk: int = 4096
) -> Expectations:
    """Answer for each view with the net of its fold."""
    # Double precision, so that a stored score does not depend on the batch it was computed in.
    heads = np.empty((len(views), 4, 3))
    for fold, net in enumerate(nets):
        members = np.flatnonzero(folds == fold)
        for start in range(0, len(members), chunk):
            rows = members[start : start + chunk]
            heads[rows] = forward(
                net, views.auction[rows].astype(np.float64), views.suits[rows].astype(np.float64)
            )
    return Expectations(
        policy=_softmax(heads[..., 0], views.held),
        best=_softmax(heads[..., 1], views.held),
        support=heads[..., 2],
    )


def _softmax(logits: Doubles, allowed: NDArray[np.bool_]) -> Doubles:
    masked = np.where(allowed, logits, -np.inf)
    odds = np.exp(masked - masked.max(1, keepdims=True))
    chances: Doubles = odds / odds.sum(1, keepdims=True)
    return chances
