"""`kibitz-lab` commands that train and measure the opening-lead screen."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click
from rich.table import Table

from tui.cli.lab import options
from tui.cli.reporting import progress_bar, show

if TYPE_CHECKING:
    from assistant.lab.lead_corpus import LeadCorpus
    from assistant.lab.lead_trials import Rates


@click.command("train-screen")
@options.archives_argument
@options.out_option
@options.origin_option
@click.option("--folds", default=4, show_default=True, type=click.IntRange(2))
@click.option("--epochs", default=4, show_default=True, type=click.IntRange(1))
@options.seed_option
def train_screen(
    archives: tuple[Path, ...], out: Path, origin: str, folds: int, epochs: int, seed: int
) -> None:
    """Train and calibrate the opening-lead screen on played boards."""
    with options.needing_torch():
        from assistant.lab import lead_training
    leads = _read(archives).leads
    with progress_bar("Training") as advance:
        scores = lead_training.train_screen(
            leads, out, origin=origin, folds=folds, epochs=epochs, seed=seed, on_progress=advance
        )
    for name, score in scores.items():
        click.echo(f"{name}: {score}")


@click.command("check-screen")
@options.archives_argument
@options.weights_option
@click.option("--labelled", type=options.EXISTING, help="Known cheats: two names a line.")
@click.option("--honest", default=20_000, show_default=True, help="Honest pairs to simulate.")
@options.seed_option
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

    with options.reading_bar() as on_progress:
        return read_leads(archives, on_progress)


COMMANDS = [train_screen, check_screen]
