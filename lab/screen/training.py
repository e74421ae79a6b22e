"""Train and calibrate the screen's nets. They are given no names and no labels."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np

from assistant.collusion.bets import Field
from assistant.collusion.probes import OPENING_LEAD, Probe
from assistant.collusion.probes.probe import Choices
from assistant.collusion.screen import TrainedProbe
from assistant.errors import IncompleteError
from assistant.human.board_arrays import BoardArrays, Ints
from lab.screen.corpus import joined
from models.choices import Expectations, Views, expect
from models.training.choices import Lessons, train_choices


def train_watcher(
    probe: Probe,
    batches: Sequence[BoardArrays],
    *,
    epochs: int,
    seed: int,
    on_progress: Callable[[float], None],
) -> tuple[TrainedProbe, dict[str, float]]:
    """With its scores on unseen deals."""
    # Leads are the best evidence and come once a board, so their nets can afford to be larger.
    folds, widths = (4, (256, 96)) if probe is OPENING_LEAD else (2, (128, 64))
    views, choices, deal_hashes = observe(probe, batches)
    fold_of = deal_hashes % folds
    if len(set(fold_of)) < folds:
        raise IncompleteError(f"These records have too few {probe.name} to learn from.")
    lessons = Lessons(views, choices.chosen, choices.best, choices.support)
    nets = []
    for fold in range(folds):

        def report(share: float, done: int = fold) -> None:
            on_progress((done + share) / folds)

        rows = np.flatnonzero(fold_of != fold)
        nets.append(
            train_choices(
                lessons, rows, widths=widths, epochs=epochs, seed=seed + fold, on_progress=report
            )
        )
    expected = expect(nets, views, fold_of)
    counts = choices.chosen < probe.counted
    field = Field.measure(choices[counts], expected[counts], probe.kinds)
    return TrainedProbe(probe, nets, field), scores(choices, expected)


def observe(probe: Probe, batches: Sequence[BoardArrays]) -> tuple[Views, Choices, Ints]:
    """Every decision of this kind, with the hash of its deal."""
    moments = list(map(probe.decision_points, batches))
    views, choices = zip(*map(probe.observe, batches, moments), strict=True)
    hashes = [tables.deal_hash[at.table] for tables, at in zip(batches, moments, strict=True)]
    return joined(views), joined(choices), np.concatenate(hashes)


def scores(choices: Choices, expected: Expectations) -> dict[str, float]:
    missed = (choices.support - expected.support)[choices.allowed]
    found = {
        "decisions": len(choices.chosen),
        "action_named": (expected.policy.argmax(1) == choices.chosen).mean(),
        "action_log_loss": -np.log(choices.of_chosen(expected.policy)).mean(),
        "best_named": np.take_along_axis(choices.best, expected.best.argmax(1)[:, None], 1).mean(),
        "support_variance_explained": 1 - missed.var() / choices.support[choices.allowed].var(),
    }
    return {name: round(float(score), 4) for name, score in found.items()}
