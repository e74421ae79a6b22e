"""The training loop of the trick net, which can be stopped and taken up again."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor

from models.training.descent import PRECISION
from models.training.trick_lessons import Examples, Lesson, batch
from models.training.trick_net import (
    ForwardPass,
    Parameters,
    Shape,
    initial_parameters,
    lead_loss,
    trick_surprise,
)
from models.tricks.features import card_features, holding_features
from models.tricks.net import at_least, doubt
from models.weights import Floats, WeightsError

_WARM_UP = 200  # batches over which the learning rate rises
_DRAFT_WEIGHT = 0.25  # of an answer that a later step will replace
_LEAST_DOUBT, _STRAYING = 0.02, 0.6
_MOMENTUM = 0.9
_ADAM_RATE = 0.002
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
    batches: int = 65_000
    rows_at_step: tuple[int, ...] = (1024, 640, 224)
    """After each step, the rows that the net is least sure of go on to the next."""
    sure_enough: tuple[float, ...] = (0.4, 0.8)
    """In use, the most `doubt` with which a row stops at each step but the last."""
    rate: float = 0.006
    decay: float = 0.05
    dropout: float = 0.02
    """Of hidden units. It makes deals harder to learn by heart, but at 0.08 the net learns less."""
    averaged: float = 0.3
    """The share of the batches, at the end, whose weights are averaged. The very last know their
    own deals better, and new ones worse."""
    lead_weight: float = 3.0
    """Of the loss on leads, against the loss on tricks."""


FURTHER = Recipe(batches=42_000, rate=0.0024)
"""For weights that are trained already, which the full rate would set back."""


class Trainer:
    def __init__(
        self, recipe: Recipe, syllabus: Sequence[Lesson], start: Mapping[str, Floats] | None = None
    ) -> None:
        """`start` is the weights of a net of the same shape, to train further."""
        self.recipe, self._syllabus = recipe, syllabus
        self.done = 0
        self._parameters = initial_parameters(recipe.shape, recipe.seed)
        for name, array in (start or {}).items():
            self._parameters[name].data.copy_(torch.from_numpy(array))
        self._optimiser = Optimiser(self._parameters, recipe.rate, recipe.decay)
        self._means = {name: tensor.data.clone() for name, tensor in self._parameters.items()}

    def run(self) -> Iterator[float]:
        """Train on to the end of the recipe, yielding each batch's loss."""
        recipe = self.recipe
        while self.done < recipe.batches:
            rng = np.random.default_rng([recipe.seed, self.done])
            torch.manual_seed(int(rng.integers(2**62)))  # a resumed run drops the same units
            loss = self._loss(batch(self._syllabus, recipe.rows_at_step[0], rng), rng)
            loss.backward()
            self._optimiser.step(min((self.done + 1) / _WARM_UP, 1 - self.done / recipe.batches))
            self.done += 1
            counted = max(self.done - round(recipe.batches * (1 - recipe.averaged)), 1)
            for name, mean in self._means.items():
                mean.lerp_(self._parameters[name].data, 1 / counted)
            yield loss.item()

    def arrays(self) -> dict[str, Floats]:
        return {name: mean.numpy().copy() for name, mean in self._means.items()}

    def save(self, path: Path) -> None:
        state = {
            "recipe": asdict(self.recipe),
            "done": self.done,
            "parameters": self._parameters,
            "means": self._means,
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
        self.done, self._means = state["done"], state["means"]
        self._optimiser.restore(state["optimiser"])
        for name, tensor in self._parameters.items():
            tensor.data.copy_(state["parameters"][name].data)

    def _loss(self, examples: Examples, rng: np.random.Generator) -> Tensor:
        recipe, features = self.recipe, torch.from_numpy(holding_features(examples.holders))
        sizes, tricks = torch.from_numpy(examples.sizes), torch.from_numpy(examples.tricks)
        has_trumps = torch.from_numpy(examples.has_trumps)
        net = ForwardPass(self._parameters, features.to(PRECISION), has_trumps, recipe.dropout)
        rows, loss = torch.arange(len(examples)), torch.zeros(())
        stopped, holdings = [], []
        for step, going_on in enumerate([*recipe.rows_at_step[1:], 0]):
            net.step(step, recipe.shape.layers)
            centre, sharpness = net.tricks(step, sizes[rows])
            surprise = trick_surprise(centre, sharpness, tricks[rows], sizes[rows])
            chances = at_least(centre.detach().numpy(), sharpness.detach().numpy())
            # Some sure rows go on too, so that every step is ready for them.
            unsure = (doubt(chances) + _LEAST_DOUBT) * rng.lognormal(0, _STRAYING, len(rows))
            on, off = torch.from_numpy(-unsure).argsort().tensor_split([going_on])
            loss = loss + _DRAFT_WEIGHT * surprise[on].sum() + surprise[off].sum()
            holdings.append(net.part(on, off))
            stopped.append(rows[off])
            rows = rows[on]
        led = examples[torch.cat(stopped).numpy()]
        cards = torch.from_numpy(card_features(led.holders)).to(PRECISION)
        logits = net.lead_costs(torch.cat(holdings), torch.from_numpy(led.holders), cards)
        costs = torch.from_numpy(led.lead_costs).flatten(1)
        return loss / len(examples) + recipe.lead_weight * lead_loss(logits, costs)
