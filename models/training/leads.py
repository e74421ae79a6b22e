"""Train one opening-lead net. Needs the `train` extra."""

from __future__ import annotations

import math
from collections.abc import Callable

import numpy as np
import torch
from numpy.typing import NDArray

from models.leads import BLOCKS, Doubles, Views, forward
from models.training.descent import Tensors, descend
from models.weights import Floats

_AUCTION_WIDTH = 256
_SUIT_WIDTH = 96
_BATCH = 512
_SUPPORT_WEIGHT = 0.2  # brings its squared error to the scale of the two cross-entropies


def train_lead_net(
    views: Views,
    led: NDArray[np.int64],
    best: Doubles,
    support: Doubles,
    *,
    epochs: int,
    seed: int,
    on_progress: Callable[[float], None],
) -> dict[str, Floats]:
    """Fit the suit led, partner's best suit and partner's support. Progress runs from 0 to 1."""
    columns = [
        torch.from_numpy(array)
        for array in (views.auction, views.suits, views.held, led, best, support)
    ]
    batches = (
        [column[rows] for column in columns]
        for _ in range(epochs)
        for rows in torch.randperm(len(views)).split(_BATCH)
    )
    shapes = _shapes(views.auction.shape[-1], views.suits.shape[-1])
    steps = epochs * math.ceil(len(views) / _BATCH)
    return descend(shapes, _loss, batches, steps=steps, seed=seed, on_progress=on_progress)


def _loss(weights: Tensors, batch: list[torch.Tensor]) -> torch.Tensor:
    auction, suits, held, led, best, support = batch
    heads = forward(weights, auction.bfloat16(), suits.bfloat16()).float()
    policy_logits, best_logits = heads[..., :2].masked_fill(~held[..., None], -1e4).unbind(-1)
    return (
        torch.nn.functional.cross_entropy(policy_logits, led)
        + torch.nn.functional.cross_entropy(best_logits, best.float())
        + _SUPPORT_WEIGHT * torch.nn.functional.mse_loss(heads[..., 2], support.float())
    )


def _shapes(auction_features: int, suit_features: int) -> dict[str, tuple[int, int]]:
    shapes = {
        "auction": (auction_features, _AUCTION_WIDTH),
        "spread": (_AUCTION_WIDTH, 4 * _SUIT_WIDTH),
        "suit": (suit_features, _SUIT_WIDTH),
        "heads": (_SUIT_WIDTH, 3),
    }
    for block in range(BLOCKS):
        for name in ("own", "others", "update"):
            shapes[f"{name}{block}"] = (_SUIT_WIDTH, _SUIT_WIDTH)
    return shapes
