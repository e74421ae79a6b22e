"""The `kibitz-lab` command that measures the deep look."""

from __future__ import annotations

import sys
from pathlib import Path

import click

from lab.commands import options
from tui.cli.reporting import progress_bar


@click.command()
@options.archives_argument
@click.option("--boards", default=600, show_default=True, type=click.IntRange(1))
@options.seed_option
def check_deep_look(archives: tuple[Path, ...], boards: int, seed: int) -> None:
    """Set signals observed beside those expected, on deals that the auction reader never saw.

    \b
    kibitz-lab check-deep-look championships/ --boards 100
    """
    from lab import deep_look_trials
    from lab.archive import unseen_boards

    with options.reading_bar() as on_progress:
        unseen = unseen_boards(archives, sys.maxsize, seed, on_progress)
    with progress_bar("Looking") as advance:
        trial = deep_look_trials.run(unseen, boards, advance)
    for name, (signals, bare) in trial.signals.items():
        click.echo(f"{name}: {signals} ({bare.expected:.1f} ± {bare.spread:.1f} by dealt hands)")
    click.echo(f"{trial.seconds_a_board:.2f} s of one core a board")
