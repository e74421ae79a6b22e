"""`kibitz-lab` commands that train and measure the opening-lead screen."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click
from rich.table import Table

from assistant import KibitzError
from tui.cli.reporting import progress_bar, show

if TYPE_CHECKING:
    from assistant.lab.lead_corpus import LeadCorpus
    from assistant.lab.lead_trials import Rates

_EXISTING = click.Path(exists=True, path_type=Path)
_archives = click.argument("archives", nargs=-1, required=True, type=_EXISTING)
_seed = click.option("--seed", default=1, show_default=True)


@click.command("train-screen")
@_archives
@click.option("--out", required=True, type=click.Path(dir_okay=False, path_type=Path))
@click.option("--origin", required=True, help="What the archives are, for the model card.")
@click.option("--folds", default=4, show_default=True, type=click.IntRange(2))
@click.option("--epochs", default=4, show_default=True, type=click.IntRange(1))
@_seed
def train_screen(
    archives: tuple[Path, ...], out: Path, origin: str, folds: int, epochs: int, seed: int
) -> None:
    """Train and calibrate the opening-lead screen on played boards."""
    try:
        from assistant.lab import lead_training
    except ModuleNotFoundError as error:
        raise KibitzError(
            "Training needs PyTorch: install Kibitz with its 'train' extra."
        ) from error
    leads = _read(archives).leads
    with progress_bar("Training") as advance:
        scores = lead_training.train_screen(
            leads, out, origin=origin, folds=folds, epochs=epochs, seed=seed, on_progress=advance
        )
    for name, score in scores.items():
        click.echo(f"{name}: {score}")


@click.command("check-screen")
@_archives
@click.option("--weights", type=_EXISTING, help="Instead of the shipped ones.")
@click.option("--labelled", type=_EXISTING, help="Known cheats: two names a line.")
@click.option("--honest", default=20_000, show_default=True, help="Honest pairs to simulate.")
@_seed
def check_screen(
    archives: tuple[Path, ...], weights: Path | None, labelled: Path | None, honest: int, seed: int
) -> None:
    """Measure the screen's false alarms and its power on played boards."""
    from assistant.collusion.screen import SHIPPED_SCREEN, Screen
    from assistant.lab.lead_corpus import read_pairs
    from assistant.lab.lead_trials import Trials

    known = read_pairs(labelled) if labelled else set()
    trials = Trials(_read(archives), Screen.load(weights or SHIPPED_SCREEN), seed)
    pooled = trials.pooled()
    click.echo(f"All {pooled.decisions:,} leads as one pair: z {pooled.z:.1f}")
    for place, (pair, found) in enumerate(trials.real_pairs().items(), start=1):
        if pair in known:
            click.echo(
                f"Labelled pair in place {place}: {found.decisions:,} leads, "
                f"z {found.z:.1f}, evidence {found.evidence:.1f}"
            )
    table = Table("Trial", "Pairs", "Watch or above", "Review", box=None)
    for trial, rates in trials.standard(known, honest):
        table.add_row(trial, *_cells(rates))
    show(table)


def _cells(rates: Rates) -> list[str]:
    shares = (f"{n:,} ({n / max(rates.pairs, 1):.2%})" for n in (rates.watch, rates.review))
    return [f"{rates.pairs:,}", *shares]


def _read(archives: tuple[Path, ...]) -> LeadCorpus:
    from assistant.lab.lead_corpus import read_leads

    with progress_bar("Reading") as advance:
        return read_leads(archives, lambda done, total: advance(done / total if total else None))


COMMANDS = [train_screen, check_screen]
