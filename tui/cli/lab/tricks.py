"""The lab's commands for the trick predictor: make labels, train, and measure."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

import click

from assistant.errors import KibitzError
from tui.cli.reporting import progress_bar

labels_option = click.option(
    "--labels",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    default="labels",
    show_default=True,
    help="The folder of solved deals.",
)
threads_option = click.option(
    "--threads", type=click.IntRange(min=1), default=1, show_default=True, help="Cores to use."
)


def follow(description: str, counts: Iterable[int], total: int) -> None:
    """Drive a long job that yields how much of `total` is done, with a bar on stderr."""
    with progress_bar(description) as advance:
        for done in counts:
            advance(done / total, f"{done:,} of {total:,}")


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.argument("deals", type=click.IntRange(min=1))
@threads_option
def labels(file: Path, deals: int, threads: int) -> None:
    """Solve seeded random deals until FILE holds DEALS of them.

    FILE's name says what to solve: SERIES.tables for whole tables, or SERIES.leadsN for every
    lead with N cards a hand. Stop it whenever you like; it carries on where it left off. Leads
    use one core, so run one series for each.

    \b
    Example:
      kibitz-lab labels labels/train-a.tables 20000
    """
    from assistant.lab.labels import LabelFile
    from assistant.solver.bulk import use_threads

    series = LabelFile.at(file)
    use_threads(threads)
    if series.count < deals:
        follow(file.name, series.extend(deals), deals)
    click.echo(f"{file} holds {series.count:,} deals.")


@click.command()
@click.argument("out", type=click.Path(dir_okay=False, path_type=Path))
@labels_option
@click.option(
    "--solved",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    multiple=True,
    help="More tables: lines of a PBN deal and 20 hex digits, plain or .xz.",
)
@click.option("--batches", type=click.IntRange(min=1), help="[default: the shipped net's]")
@click.option("--seed", type=click.IntRange(min=0), default=0, show_default=True)
@threads_option
def train_tricks(
    out: Path, labels: Path, solved: tuple[Path, ...], batches: int | None, seed: int, threads: int
) -> None:
    """Train the trick predictor, and write its weights to OUT.

    An interrupted run carries on from its checkpoint. Needs PyTorch: install kibitz[train].

    \b
    Example:
      kibitz-lab train-tricks models/shipped/tricks.npz
    """
    try:
        from assistant.lab.trick_training import Recipe, TrickTraining
    except ModuleNotFoundError as error:
        raise KibitzError("Training needs PyTorch: pip install 'kibitz[train]'.") from error

    recipe = Recipe(seed=seed, batches=batches or Recipe.batches)
    training = TrickTraining(recipe, labels, solved, out)
    follow("Training", training.run(threads), recipe.batches)
    for measure, score in training.finish().items():
        click.echo(f"validation {measure}: {score:.2%}")


COMMANDS = [labels, train_tricks]
