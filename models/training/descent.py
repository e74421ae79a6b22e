"""Gradient descent for the nets made of `dense` layers. Needs the `train` extra."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

import torch

from models.weights import Floats

_Batch = TypeVar("_Batch")
Tensors = Mapping[str, torch.Tensor]

PRECISION = torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32
"""Without the instructions, bfloat16 is emulated, and far slower than float32."""


def descend(
    shapes: Mapping[str, tuple[int, int]],
    loss: Callable[[Tensors, _Batch], torch.Tensor],
    batches: Iterable[_Batch],
    *,
    steps: int,
    seed: int,
    on_progress: Callable[[float], None],
) -> dict[str, Floats]:
    """Fit layers of these shapes to `steps` batches. `loss` gets the weights at `PRECISION`."""
    torch.manual_seed(seed)
    weights = {}
    for name, (inputs, outputs) in shapes.items():
        weights[name] = (torch.randn(inputs, outputs) / inputs**0.5).requires_grad_()
        weights[f"{name}_bias"] = torch.zeros(outputs).requires_grad_()
    optimiser = torch.optim.AdamW(weights.values(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, max_lr=3e-3, total_steps=steps, pct_start=0.1
    )
    for step, batch in zip(range(1, steps + 1), batches, strict=False):
        optimiser.zero_grad()
        loss({name: weight.to(PRECISION) for name, weight in weights.items()}, batch).backward()
        optimiser.step()
        schedule.step()
        on_progress(step / steps)
    # Rounded as they will be stored, so that whatever is measured next holds for the file.
    return {name: weight.detach().half().float().numpy() for name, weight in weights.items()}
