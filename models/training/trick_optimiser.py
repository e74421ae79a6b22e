"""Muon for the hidden matrices and Adam for the rest.

Muon (Keller Jordan and others, 2024) steps along the nearest orthogonal matrix to the gradient,
so that rare directions learn as fast as common ones.
"""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor

from models.training.trick_net import Parameters

_MOMENTUM = 0.9
_ADAM_RATE = 0.003
_QUINTIC = 3.4445, -4.7750, 2.0315  # Muon's: five rounds take every singular value near 1


class Optimiser:
    def __init__(
        self, parameters: Parameters, rate: float, decay: float, precision: torch.dtype
    ) -> None:
        hidden = {name: p for name, p in parameters.items() if _is_hidden_matrix(name)}
        others = [p for name, p in parameters.items() if name not in hidden]
        self._matrices = list(hidden.values())
        self._momenta = [torch.zeros_like(matrix) for matrix in self._matrices]
        self._adam = torch.optim.Adam(others, betas=(0.9, 0.99), fused=True)
        self._rate, self._decay, self._precision = rate, decay, precision

    def step(self, pace: float) -> None:
        """Use up the gradients, at this fraction of the full learning rate."""
        self._adam.param_groups[0]["lr"] = pace * _ADAM_RATE
        self._adam.step()
        self._adam.zero_grad()
        rate = pace * self._rate
        for matrix, momentum in zip(self._matrices, self._momenta, strict=True):
            if matrix.grad is None:
                continue
            momentum.lerp_(matrix.grad, 1 - _MOMENTUM)
            ahead = matrix.grad.lerp_(momentum, _MOMENTUM).flatten(0, -2).to(self._precision)
            matrix.data.mul_(1 - rate * self._decay)
            matrix.data.sub_(_orthogonalise(ahead).reshape(matrix.shape), alpha=rate)
            matrix.grad = None

    def state(self) -> dict[str, Any]:
        return {"momenta": self._momenta, "adam": self._adam.state_dict()}

    def restore(self, state: dict[str, Any]) -> None:
        self._momenta = state["momenta"]
        self._adam.load_state_dict(state["adam"])


def _is_hidden_matrix(name: str) -> bool:
    return name.endswith((".in", ".out")) and name not in ("tricks.out", "lead.out")


def _orthogonalise(matrix: Tensor) -> Tensor:
    a, b, c = _QUINTIC
    x = matrix / (matrix.norm() + 1e-7)
    for _ in range(5):
        gram = x.T @ x
        x = torch.addmm(x, x, torch.addmm(gram, gram, gram, beta=b, alpha=c), beta=a)
    return x
