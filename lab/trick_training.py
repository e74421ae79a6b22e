"""Train the trick net on a folder of labels, and write its weights with their model card."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np
import torch

from assistant.errors import IncompleteError, KibitzError
from lab.labels import LabelFile, training_files, training_tables
from lab.trick_scores import best_temperature, net_scores
from models.training.trick_examples import Examples
from models.training.trick_trainer import Lessons, Recipe, Trainer
from models.tricks.features import NOTRUMP, holders_of
from models.tricks.net import ARCHITECTURE, TrickNet
from models.weights import Weights, WeightsError, save_weights

_CHECKPOINT_EVERY = 500  # batches


class TrickTraining:
    """A run that leaves a checkpoint beside `out`, and takes up one that it finds there."""

    def __init__(
        self, labels: Path, solved: Sequence[Path], out: Path, seed: int, batches: int | None
    ) -> None:
        self.recipe = Recipe(seed=seed, batches=batches or Recipe.batches)
        self._validation = [LabelFile.at(labels / f"validation.{k}") for k in ("tables", "leads13")]
        for file in self._validation:
            file.read(most=1)  # fail now, not after the training
        lessons, self._sources = gather_lessons(labels, solved)
        self._trainer = Trainer(self.recipe, lessons)
        self._out, self._checkpoint = out, out.with_suffix(".checkpoint")
        out.parent.mkdir(parents=True, exist_ok=True)
        if self._checkpoint.exists():
            try:
                self._trainer.resume(self._checkpoint)
            except WeightsError as error:
                raise KibitzError(str(error)) from error

    def run(self, threads: int) -> Iterator[int]:
        """Yields the number of batches done."""
        torch.set_num_threads(threads)
        for _ in self._trainer.run():
            if self._trainer.done % _CHECKPOINT_EVERY == 0:
                self._trainer.save(self._checkpoint)
            yield self._trainer.done

    def finish(self) -> dict[str, float]:
        """Calibrate on the validation deals, write the weights, and return the scores there."""
        arrays = {name: array.astype(np.float16) for name, array in self._trainer.arrays().items()}
        as_stored = {name: array.astype(np.float32) for name, array in arrays.items()}
        card = {**asdict(self.recipe), "deals": self._sources}
        cards, tables = self._validation[0].read()
        chances = TrickNet(Weights(as_stored, card, digest="")).tables(holders_of(cards))
        kinds = slice(NOTRUMP), NOTRUMP
        card["temperatures"] = [best_temperature(chances[:, k], tables[:, k]) for k in kinds]
        scores = net_scores(TrickNet(Weights(as_stored, card, digest="")), *self._validation)
        save_weights(self._out, ARCHITECTURE, as_stored, {**card, "validation": scores})
        self._checkpoint.unlink(missing_ok=True)
        return scores


def gather_lessons(labels: Path, solved: Sequence[Path]) -> tuple[Lessons, dict[str, int]]:
    """All but the held-out series, with the number of deals that each file gave."""
    tables, leads, endings = list[Examples](), list[Examples](), list[Examples]()
    sources = {}
    for name, cards, tricks in training_tables(labels, solved):
        sources[name] = len(cards)
        tables.append(Examples.of_tables(cards, tricks))
    for file in training_files(labels):
        if file.has_leads:
            cards, tricks = file.read()
            sources[file.path.name] = len(cards)
            (leads if file.size == 13 else endings).append(Examples.of_leads(cards, tricks))
    if not tables and not leads:
        raise IncompleteError(f"{labels} has no whole deals to train on; see `kibitz-lab labels`.")
    pools = (Examples.join(parts) if parts else None for parts in (tables, leads, endings))
    return Lessons(*pools), sources
