"""Train one net of `models.choices`. Needs the `train` extra."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray

from models.choices import BLOCKS, HEADS, Float64s, Views, forward
from models.training.descent import Tensors, descend
from models.weights import Floats

_BATCH = 512
_SUPPORT_WEIGHT = 0.2  # brings its squared error to the scale of the two cross-entropies


@dataclass(frozen=True)
class Lessons:
    views: Views
    chosen: NDArray[np.int64]
    best: Float64s
    support: Float64s


def train_choices(
    lessons: Lessons,
    rows: NDArray[np.int64],
    widths: tuple[int, int],
    epochs: int,
    seed: int,
    on_progress: Callable[[float], None],
) -> dict[str, Floats]:
    """Learn from these rows. `widths` are the context's and a suit's. Progress runs from 0 to 1."""
    views, random = lessons.views, np.random.default_rng(seed)
    columns = (*vars(views).values(), lessons.chosen, lessons.best, lessons.support)
    steps = math.ceil(len(rows) / _BATCH)
    batches = (
        [torch.from_numpy(column[some]) for column in columns]
        for _ in range(epochs)
        for some in np.array_split(random.permutation(rows), steps)
    )
    shapes = _shapes(views, *widths)
    return descend(shapes, _loss, batches, steps=epochs * steps, seed=seed, on_progress=on_progress)


def outputs(
    weights: Tensors, context: torch.Tensor, suits: torch.Tensor, allowed: torch.Tensor
) -> tuple[torch.Tensor, ...]:
    """`Expectations` in PyTorch, with logits in place of chances."""
    inputs = (seen.view(torch.uint8).to(weights["suit"].dtype) for seen in (context, suits))
    heads = torch.cat(forward(weights, *inputs), 1).float()
    return *heads[..., :2].masked_fill(~allowed[..., None], -1e4).unbind(-1), heads[..., 2]


def _loss(weights: Tensors, batch: list[torch.Tensor]) -> torch.Tensor:
    context, suits, allowed, chosen, best, support = batch
    policy_logits, best_logits, expected_support = outputs(weights, context, suits, allowed)
    return (
        torch.nn.functional.cross_entropy(policy_logits, chosen)
        + torch.nn.functional.cross_entropy(best_logits, best.float())
        + _SUPPORT_WEIGHT * (expected_support - support.float())[allowed].square().mean()
    )


def _shapes(views: Views, context: int, suit: int) -> dict[str, tuple[int, int]]:
    shapes = {
        "context": (views.context.shape[-1], context),
        "spread": (context, 4 * suit),
        "suit": (views.suits.shape[-1], suit),
        "heads": (suit, HEADS),
    }
    for block in range(BLOCKS):
        for name in ("own", "others", "update"):
            shapes[f"{name}{block}"] = (suit, suit)
    if others := views.allowed.shape[1] - 4:
        shapes |= {
            "pooled": (suit, suit),
            "direct": (context, suit),
            "rest": (suit, others * HEADS),
        }
    return shapes
