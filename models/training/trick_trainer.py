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

_WARM_UP = 50  # batches over which the learning rate rises
_COOL_DOWN = 0.7  # the share of the run over which it falls to nothing


@dataclass(frozen=True)
class Recipe:
    shape: Shape = field(default_factory=Shape)
    seed: int = 0
    batches: int = 24_000
    batch_rows: int = 256
    rate: float = 0.012
    decay: float = 0.06
    lead_weight: float = 3.0
    ending_share: tuple[float, float] = (0.7, 0.35)
    """Of a batch, at the start of the run and at its end."""
    cards_kept: tuple[float, float] = (6.0, 10.0)
    """How many of each suit's top cards are not shuffled, at the start and at the end."""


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
            self._optimiser.step(min((self.done + 1) / _WARM_UP, 1, (1 - progress) / _COOL_DOWN))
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
        ending_share = np.interp(progress, [0, 1], recipe.ending_share)
        cards_kept = float(np.interp(progress, [0, 1], recipe.cards_kept))
        pools = lessons.endings, lessons.leads, lessons.tables
        shares = np.array([len(pool or ()) for pool in pools], float)
        if lessons.endings and shares[1:].any():
            shares[0] = shares[1:].sum() * ending_share / (1 - ending_share)
        # Few distinct counts, because PyTorch builds new kernels for every new shape.
        ends = 8 * np.round(shares.cumsum() / shares.sum() * recipe.batch_rows / 8).astype(int)
        counts = np.diff(ends, prepend=0)
        parts = [pool.sample(n, rng) for pool, n in zip(pools, counts, strict=True) if pool]
        return Examples.join(parts).with_spots_shuffled(cards_kept, rng), int(ends[1])

    def _loss(self, batch: Examples, with_leads: int) -> torch.Tensor:
        features = torch.from_numpy(holding_features(batch.holders)).to(self._precision)
        sizes, tricks = torch.from_numpy(batch.sizes), torch.from_numpy(batch.tricks)
        net = Pass(
            self._parameters, self.recipe.shape, features, torch.from_numpy(batch.has_trumps)
        )
        loss = trick_loss(*net.tricks(sizes), tricks, sizes)
        if with_leads:
            holders = batch.holders[:with_leads]
            cards = torch.from_numpy(card_features(holders)).to(self._precision)
            logits = net.lead_costs(torch.from_numpy(holders), cards)
            costs = torch.from_numpy(batch.lead_costs[:with_leads]).flatten(1)
            loss += self.recipe.lead_weight * with_leads / len(batch) * lead_loss(logits, costs)
        return loss


def _has_fast_bfloat16() -> bool:
    """Without the instructions, bfloat16 is emulated, and far slower than float32."""
    return bool(torch.cpu._is_avx512_bf16_supported())
