"""The paper's experiment, rerun over several seeds and scored on unseen deals as well."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from itertools import islice, product
from pathlib import Path

import numpy as np

from assistant.errors import IncompleteError
from lab.labels import Cards, LabelFile, Tricks, training_tables
from models.paper import ARCHITECTURE, KINDS, Design, PaperNet, as_output
from models.training.paper import Backprop, Rprop, Rule, epochs, untrained
from models.tricks.features import NOTRUMP, holders_of
from models.weights import Floats, save_weights

_CURVE_POINTS = 20


@dataclass(frozen=True)
class Variant:
    name: str
    design: Design
    rule: Callable[[], Rule] = Rprop


BAMBERGER = Variant("Bamberger points", Design(points="bamberger"))
VARIANTS = (
    Variant("52-26-1, tanh, Rprop", Design()),
    Variant("Log-sigmoid", Design(activation="logsig")),
    Variant("Back-propagation", Design(), partial(Backprop, 0.6)),
    Variant("Log-sigmoid, back-propagation", Design(activation="logsig"), partial(Backprop, 0.1)),
    Variant("25 hidden units", Design(hidden=25)),
    Variant("27 hidden units", Design(hidden=27)),
    Variant("Work points", Design(points="work")),
    BAMBERGER,
)
"""The first is the base, and the others are named for how they differ from it.

Each rate of back-propagation is the one, of three tried, with the least training error.
"""


@dataclass(frozen=True)
class Score:
    squared_error: float
    """In tricks squared, before rounding."""
    exact: float


@dataclass(frozen=True)
class Trial:
    """One net's training: its scores at each of `epochs`, and the net as it ended."""

    variant: Variant
    kind: str
    seed: int
    net: PaperNet
    epochs: tuple[int, ...]
    trained: tuple[Score, ...]
    unseen: tuple[Score, ...]


class PaperExperiment:
    def __init__(self, labels: Path, solved: Sequence[Path], deals: int, length: int) -> None:
        """Each net will train for `length` epochs. Raises `IncompleteError` if deals are short."""
        # The solved texts come first, so that the results stay put as the labels grow.
        files = list(training_tables(labels, solved))[::-1]
        if (found := sum(len(cards) for _, cards, _ in files)) < deals:
            raise IncompleteError(
                f"This needs {deals:,} solved deals and has {found:,}; see `kibitz-lab labels`."
            )
        names, cards, tables = zip(*files, strict=True)
        self._training = np.concatenate(cards)[:deals], np.concatenate(tables)[:deals]
        self._unseen = LabelFile.at(labels / "test.tables").read()
        self._length = length
        self._card = {"deals": deals, "taken_in_order_from": names, "epochs": length}
        self.trials: list[Trial] = []

    def run(self, seeds: int) -> Iterator[int]:
        """Fill `trials`, yielding how many there are."""
        for seed, variant, kind in product(range(seeds), VARIANTS, KINDS):
            self.trials.append(self._trial(variant, kind, seed))
            yield len(self.trials)

    def trials_of(self, variant: Variant, kind: str) -> list[Trial]:
        return [trial for trial in self.trials if (trial.variant, trial.kind) == (variant, kind)]

    def save(self, path: Path) -> None:
        """Write the first seed's nets of the variant that the paper recommends."""
        trials = [self.trials_of(BAMBERGER, kind)[0] for kind in KINDS]
        arrays = {f"{t.kind}.{name}": w for t in trials for name, w in t.net.weights.items()}
        card = {
            **self._card,
            "design": asdict(BAMBERGER.design),
            "seed": trials[0].seed,
            # A logistic curve of sharpness s has the variance π² / 3s².
            "sharpness": {t.kind: np.pi / (3 * t.trained[-1].squared_error) ** 0.5 for t in trials},
            "test": {t.kind: asdict(t.unseen[-1]) for t in trials},
        }
        save_weights(path, ARCHITECTURE, arrays, card)

    def _trial(self, variant: Variant, kind: str, seed: int) -> Trial:
        inputs, tricks = _patterns(variant.design, kind, *self._training)
        unseen_patterns = _patterns(variant.design, kind, *self._unseen)
        start = untrained(variant.design, inputs.shape[1], seed)
        history = epochs(start, variant.rule(), inputs, as_output(tricks))
        nets = list(islice(history, self._length + 1))
        marks = tuple(np.unique(np.geomspace(1, self._length, _CURVE_POINTS).round().astype(int)))
        trained = tuple(_score(nets[epoch], inputs, tricks) for epoch in marks)
        unseen = tuple(_score(nets[epoch], *unseen_patterns) for epoch in marks)
        return Trial(variant, kind, seed, nets[-1], marks, trained, unseen)


def _patterns(design: Design, kind: str, cards: Cards, tables: Tricks) -> tuple[Floats, Tricks]:
    """Every declarer in every strain of this kind: sixteen or four patterns for each deal."""
    holders, strains = holders_of(cards), range(NOTRUMP) if kind == "suit" else [NOTRUMP]
    inputs = [design.encode(holders, np.full(len(cards), strain)) for strain in strains]
    return np.concatenate(inputs), np.concatenate([tables[:, s].ravel() for s in strains])


def _score(net: PaperNet, inputs: Floats, truth: Tricks) -> Score:
    tricks = net.tricks(inputs)
    exact = tricks.round().clip(0, 13) == truth
    return Score(float(np.mean((tricks - truth) ** 2)), float(exact.mean()))
