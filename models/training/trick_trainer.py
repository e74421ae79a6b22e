"""The training loop of the trick net, which can be stopped and taken up again."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor

from models.training.descent import PRECISION
from models.training.trick_lessons import SCHEDULE, Examples, Lessons, Stage, stage_at
from models.training.trick_net import (
    ForwardPass,
    Parameters,
    Shape,
    initial_parameters,
    lead_loss,
    trick_loss,
)
from models.tricks.features import card_features, holding_features
from models.weights import Floats, WeightsError

_WARM_UP = 50  # batches over which the learning rate rises
_MOMENTUM = 0.9
_ADAM_RATE = 0.003
_QUINTIC = 3.4445, -4.7750, 2.0315  # Muon's: five rounds take every singular value near 1


class Optimiser:
    """Muon for the hidden matrices and Adam for the rest.

    Muon (Keller Jordan and others, 2024) steps along the nearest orthogonal matrix to the gradient,
    so that rare directions learn as fast as common ones.
    """

    def __init__(self, parameters: Parameters, rate: float, decay: float) -> None:
        hidden = {name: p for name, p in parameters.items() if _is_hidden_matrix(name)}
        others = [p for name, p in parameters.items() if name not in hidden]
        self._matrices = list(hidden.values())
        self._momenta = [torch.zeros_like(matrix) for matrix in self._matrices]
        self._adam = torch.optim.Adam(others, betas=(0.9, 0.99), fused=True)
        self._rate, self._decay = rate, decay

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
            ahead = matrix.grad.lerp_(momentum, _MOMENTUM).flatten(0, -2).to(PRECISION)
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


@dataclass(frozen=True)
class Recipe:
    shape: Shape = field(default_factory=Shape)
    seed: int = 0
    batches: int = 30_000
    batch_rows: int = 256
    rate: float = 0.012
    decay: float = 0.06
    schedule: tuple[Stage, ...] = SCHEDULE


class Trainer:
    def __init__(self, recipe: Recipe, lessons: Lessons) -> None:
        self.recipe, self._lessons = recipe, lessons
        self._notrump = lessons.tables and lessons.tables[~lessons.tables.has_trumps]
        self.done = 0
        self._parameters = initial_parameters(recipe.shape, recipe.seed)
        self._optimiser = Optimiser(self._parameters, recipe.rate, recipe.decay)

    def run(self) -> Iterator[float]:
        """Train on to the end of the recipe, yielding each batch's loss."""
        while self.done < self.recipe.batches:
            stage = stage_at(self.done / self.recipe.batches, self.recipe.schedule)
            loss = self._loss(*self._batch(stage), stage.lead_weight)
            loss.backward()
            self._optimiser.step(min((self.done + 1) / _WARM_UP, stage.pace))
            self.done += 1
            yield loss.item()

    def arrays(self) -> dict[str, Floats]:
        return {name: tensor.detach().numpy().copy() for name, tensor in self._parameters.items()}

    def save(self, path: Path) -> None:
        state = {
            "recipe": asdict(self.recipe),
            "done": self.done,
            "parameters": self._parameters,
            "optimiser": self._optimiser.state(),
        }
        partial = path.with_suffix(".partial")
        torch.save(state, partial)
        partial.replace(path)

    def resume(self, path: Path) -> None:
        """Raises `WeightsError` if the checkpoint is of another recipe."""
        state = torch.load(path, weights_only=True)
        if state["recipe"] != asdict(self.recipe):
            raise WeightsError(f"{path} is from a run with other settings; delete it to restart.")
        self.done = state["done"]
        self._optimiser.restore(state["optimiser"])
        for name, tensor in self._parameters.items():
            tensor.data.copy_(state["parameters"][name].data)

    def _batch(self, stage: Stage) -> tuple[Examples, int]:
        """The rows, and how many of the first have their leads valued."""
        lessons, rng = self._lessons, np.random.default_rng([self.recipe.seed, self.done])
        whole = np.array([len(lessons.leads or ()), len(lessons.tables or ())])
        endings = stage.endings if lessons.endings else 0
        notrump = stage.extra_notrump if self._notrump else 0
        shares = np.array([endings, *(1 - endings - notrump) * whole / whole.sum(), notrump])
        # Few distinct counts, because PyTorch builds new kernels for every new shape.
        ends = 8 * np.round(shares.cumsum() * self.recipe.batch_rows / 8).astype(int)
        pools = lessons.endings, lessons.leads, lessons.tables, self._notrump
        counts = np.diff(ends, prepend=0)
        parts = [pool.sample(n, rng) for pool, n in zip(pools, counts, strict=True) if pool]
        return Examples.join(parts).with_spots_shuffled(stage.cards_kept, rng), int(ends[1])

    def _loss(self, batch: Examples, with_leads: int, lead_weight: float) -> torch.Tensor:
        features = torch.from_numpy(holding_features(batch.holders)).to(PRECISION)
        sizes, tricks = torch.from_numpy(batch.sizes), torch.from_numpy(batch.tricks)
        net = ForwardPass(
            self._parameters, self.recipe.shape, features, torch.from_numpy(batch.has_trumps)
        )
        loss = trick_loss(*net.tricks(sizes), tricks, sizes)
        if with_leads:
            holders = batch.holders[:with_leads]
            cards = torch.from_numpy(card_features(holders)).to(PRECISION)
            logits = net.lead_costs(torch.from_numpy(holders), cards)
            costs = torch.from_numpy(batch.lead_costs[:with_leads]).flatten(1)
            loss += lead_weight * with_leads / len(batch) * lead_loss(logits, costs)
        return loss
