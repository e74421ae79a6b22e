"""The training loop of the trick net, which can be stopped and taken up again."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path

import numpy as np
import torch

from models.training.trick_examples import Examples
from models.training.trick_net import Pass, Shape, initial_parameters, lead_loss, trick_loss
from models.training.trick_optimiser import Optimiser
from models.tricks.features import card_features, holding_features
from models.weights import Floats, WeightsError


@dataclass(frozen=True)
class Recipe:
    shape: Shape = field(default_factory=Shape)
    seed: int = 0
    batches: int = 2000
    batch_rows: int = 128
    rate: float = 0.02
    decay: float = 0.05
    first_endings: float = 0.5
    last_endings: float = 0.2
    """The share of endings in a batch moves from the first of these to the last."""
    lead_weight: float = 1.0
    early_weight: float = 0.0


@dataclass(frozen=True)
class Lessons:
    """What there is to learn from. Any of them may be missing, but not all."""

    tables: Examples | None
    leads: Examples | None
    endings: Examples | None


class Trainer:
    def __init__(self, recipe: Recipe, lessons: Lessons) -> None:
        self.recipe, self._lessons = recipe, lessons
        self.done = 0
        self._precision = torch.bfloat16 if _has_fast_bfloat16() else torch.float32
        self._parameters = initial_parameters(recipe.shape, recipe.seed)
        self._optimiser = Optimiser(self._parameters, recipe.rate, recipe.decay, self._precision)

    def run(self) -> Iterator[float]:
        """Train on to the end of the recipe, yielding each batch's loss."""
        while self.done < self.recipe.batches:
            progress = self.done / self.recipe.batches
            loss = self._loss(*self._batch(progress))
            loss.backward()
            self._optimiser.step(pace=min((self.done + 1) / 50, 1, (1 - progress) / 0.7))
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

    def _batch(self, progress: float) -> tuple[Examples, int]:
        """The rows, and how many of the first have their leads valued."""
        recipe, lessons = self.recipe, self._lessons
        rng = np.random.default_rng([recipe.seed, self.done])
        ending_share = np.interp(progress, [0, 1], [recipe.first_endings, recipe.last_endings])
        pools = lessons.endings, lessons.leads, lessons.tables
        shares = np.array([len(pool or ()) for pool in pools], float)
        if lessons.endings and shares[1:].any():
            shares[0] = shares[1:].sum() * ending_share / (1 - ending_share)
        # Few distinct counts, because PyTorch builds new kernels for every new shape.
        ends = 8 * np.round(shares.cumsum() / shares.sum() * recipe.batch_rows / 8).astype(int)
        counts = np.diff(ends, prepend=0)
        parts = [pool.sample(n, rng) for pool, n in zip(pools, counts, strict=True) if pool]
        return Examples.join(parts), int(ends[1])

    def _loss(self, batch: Examples, with_leads: int) -> torch.Tensor:
        shape = self.recipe.shape
        features = torch.from_numpy(holding_features(batch.holders)).to(self._precision)
        sizes, tricks = torch.from_numpy(batch.sizes), torch.from_numpy(batch.tricks)
        net = Pass(self._parameters, shape, features, torch.from_numpy(batch.has_trumps))
        loss = 0.0
        for step in range(shape.steps):
            net.step(step)
            if step == shape.steps - 1:
                loss += trick_loss(*net.tricks(sizes), tricks, sizes)
            elif self.recipe.early_weight:
                loss += self.recipe.early_weight * trick_loss(*net.tricks(sizes), tricks, sizes)
        if with_leads and self.recipe.lead_weight:
            holders = batch.holders[:with_leads]
            cards = torch.from_numpy(card_features(holders)).to(self._precision)
            logits = net.lead_costs(torch.from_numpy(holders), cards)
            costs = torch.from_numpy(batch.lead_costs[:with_leads]).flatten(1)
            loss += self.recipe.lead_weight * with_leads / len(batch) * lead_loss(logits, costs)
        return loss


def _has_fast_bfloat16() -> bool:
    """Without the instructions, bfloat16 is emulated, and far slower than float32."""
    return bool(torch.cpu._is_avx512_bf16_supported())
