"""Train and calibrate the screen's nets. They are given no names and no labels."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import click
import numpy as np

from assistant.collusion.bets import Field
from assistant.collusion.probes import OPENING_LEAD, PROBES, Probe
from assistant.collusion.probes.probe import Choices
from assistant.collusion.screen import TrainedProbe
from assistant.errors import IncompleteError
from assistant.human.board_arrays import BoardArrays, Ints
from lab import options
from lab.screen.corpus import Corpus, joined
from models.choices import Expectations, Views, expect
from tui.cli.reporting import progress_bar


@click.command()
@options.archives
@click.option("--output", "-o", required=True, type=options.FOLDER, help="The weights' folder.")
@options.origin
@click.option("--only", multiple=True, help="One net, by its file's name: opening-leads.")
@options.number("--epochs", 4)
@options.seed
def train_screen(
    archives: tuple[Path, ...],
    output: Path,
    origin: str,
    only: Sequence[str],
    epochs: int,
    seed: int,
) -> None:
    """Train and calibrate the screen's nets on played boards.

    \b
    kibitz-lab train-screen championships/ -o weights/ --origin BBO
    """
    with options.needing_torch():
        import torch  # noqa: F401 (fail now, not after the reading)

    probes = {probe.name: probe for probe in PROBES}
    if not set(only) <= set(probes):
        raise click.BadParameter(f"choose from {', '.join(probes)}.", param_hint="--only")
    batches = Corpus.read(archives).batches
    for name in only or probes:
        trained, scores = _train(probes[name], batches, epochs, seed)
        trained.save(output, {"data": origin, "epochs": epochs, "seed": seed, "scores": scores})
        click.echo(f"{name}: " + ", ".join(f"{key} {value:g}" for key, value in scores.items()))


def _train(
    probe: Probe, batches: Sequence[BoardArrays], epochs: int, seed: int
) -> tuple[TrainedProbe, dict[str, float]]:
    """With its scores on unseen deals."""
    from models.training.choices import Lessons, train_choices

    # Leads are the best evidence and come once a board, so their nets can afford to be larger.
    folds, widths = (4, (256, 96)) if probe is OPENING_LEAD else (2, (128, 64))
    views, choices, deal_hashes = observe(probe, batches)
    fold_of = deal_hashes % folds
    if len(set(fold_of)) < folds:
        raise IncompleteError(f"These records have too few {probe.name} to learn from.")
    lessons = Lessons(views, choices.chosen, choices.best, choices.support)
    nets = []
    for fold in range(folds):
        rows = np.flatnonzero(fold_of != fold)
        with progress_bar(f"{probe.name}, net {fold + 1} of {folds}") as advance:
            nets.append(train_choices(lessons, rows, widths, epochs, seed + fold, advance))
    expected = expect(nets, views, fold_of)
    counts = choices.chosen < probe.counted
    field = Field.measure(choices[counts], expected[counts], probe.kinds)
    return TrainedProbe(probe, nets, field), _scores(choices, expected)


def observe(probe: Probe, batches: Sequence[BoardArrays]) -> tuple[Views, Choices, Ints]:
    """Every decision of this kind, with the hash of its deal."""
    moments = list(map(probe.decision_points, batches))
    views, choices = zip(*map(probe.observe, batches, moments), strict=True)
    hashes = [tables.deal_hash[at.table] for tables, at in zip(batches, moments, strict=True)]
    return joined(views), joined(choices), np.concatenate(hashes)


def _scores(choices: Choices, expected: Expectations) -> dict[str, float]:
    missed = (choices.support - expected.support)[choices.allowed]
    found = {
        "decisions": len(choices.chosen),
        "action_named": (expected.policy.argmax(1) == choices.chosen).mean(),
        "action_log_loss": -np.log(choices.of_chosen(expected.policy)).mean(),
        "best_named": np.take_along_axis(choices.best, expected.best.argmax(1)[:, None], 1).mean(),
        "support_variance_explained": 1 - missed.var() / choices.support[choices.allowed].var(),
    }
    return {name: round(float(score), 4) for name, score in found.items()}
