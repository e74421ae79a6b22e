"""The `kibitz-lab` command that ranks the hand measures."""

from __future__ import annotations

from pathlib import Path

import click
from rich.table import Table

from lab.commands import options
from tui.cli.reporting import show


@click.command()
@click.argument("tables", type=options.EXISTING)
def rank_measures(tables: Path) -> None:
    """Rank the point counts by how well they predict the tricks in a file of labels.

    \b
    kibitz-lab rank-measures labels/test.tables
    """
    from lab import labels, measure_ranking

    cards, tricks = labels.LabelFile.at(tables).read()
    ranking = Table("Measure", "Best suit", "Notrump", box=None)
    for fit in measure_ranking.rank_measures(labels.deals_of(cards), tricks):
        ranking.add_row(fit.label, f"{fit.best_suit:.3f}", f"{fit.notrump:.3f}")
    show(ranking, f"Root mean square error in tricks, on the second half of {len(cards):,} deals.")
