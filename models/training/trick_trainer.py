"""The training loop of the trick net, which can be stopped and taken up again."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path

import numpy as np
import torch

from models.training.descent import PRECISION
from models.training.trick_examples import Examples
from models.training.trick_net import Pass, Shape, initial_parameters, lead_loss, trick_loss
from models.training.trick_optimiser import Optimiser
from models.training.trick_schedule import SCHEDULE, Stage, stage_at
from models.tricks.features import card_features, holding_features
from models.weights import Floats, WeightsError

_WARM_UP = 50  # batches over which the learning rate rises


@dataclass(frozen=True)
class Recipe:
    shape: Shape = field(default_factory=Shape)
    seed: int = 0
    batches: int = 30_000
    batch_rows: int = 256
    rate: float = 0.012
    decay: float = 0.06
    schedule: tuple[Stage, ...] = SCHEDULE


@dataclass(frozen=True)
class Lessons:
    """What there is to learn from. There must be whole deals, with tables or with leads."""

    tables: Examples | None
    leads: Examples | None
    endings: Examples | None


class Trainer:
    def __init__(self, recipe: Recipe, lessons: Lessons) -> None:
        self.recipe, self._lessons = recipe, lessons
        self._notrump = lessons.tables and lessons.tables[~lessons.tables.has_trumps]
        self.done = 0
        self._parameters = initial_parameters(recipe.shape, recipe.seed)
        self._optimiser = Optimiser(self._parameters, recipe.rate, recipe.decay, PRECISION)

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
        net = Pass(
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
