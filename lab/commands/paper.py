"""The lab's command that reruns the Elman paper's experiment."""

from __future__ import annotations

from pathlib import Path
from statistics import fmean, stdev

import click

from lab.commands.tricks import follow, labels_argument, solved_option
from tui.cli.arguments import FILE
from tui.cli.reporting import show


@click.command()
@labels_argument
@solved_option
@click.option("--deals", type=click.IntRange(min=1), default=5000, show_default=True)
@click.option("--epochs", type=click.IntRange(min=1), default=300, show_default=True)
@click.option("--seeds", type=click.IntRange(min=2), default=3, show_default=True)
@click.option("--plot", type=FILE, help="Draw the learning curves in this .png or .svg file.")
@click.option("--output", "-o", type=FILE, help="Save the nets with Bamberger points here.")
def paper(
    labels: Path,
    solved: tuple[Path, ...],
    deals: int,
    epochs: int,
    seeds: int,
    plot: Path | None,
    output: Path | None,
) -> None:
    """Train the paper's 52-26-1 net in each of its variants, and compare them.

    \b
    kibitz-lab paper labels/ --plot curves.png
    """
    from rich import box
    from rich.table import Table

    from lab.paper_experiment import VARIANTS, PaperExperiment
    from lab.paper_plot import plot_learning_curves
    from models.paper import KINDS

    if plot and plot.suffix.lower() not in (".png", ".svg"):
        raise click.BadParameter("it must end in .png or .svg.", param_hint="--plot")
    experiment = PaperExperiment(labels, solved, deals, epochs)
    follow("Training", experiment.run(seeds), seeds * len(VARIANTS) * len(KINDS))

    headings = "Contracts", "Variant", "Error, trained", "Error, unseen", "Exact, unseen (%)"
    caption = f"Mean ± standard deviation over {seeds} seeds. Errors are in tricks squared."
    table = Table(*headings, caption=caption, box=box.SIMPLE)
    for kind in KINDS:
        for variant in VARIANTS:
            trials = experiment.trials_of(variant, kind)
            table.add_row(
                kind,
                variant.name,
                _spread([trial.trained[-1].squared_error for trial in trials], ".3f"),
                _spread([trial.unseen[-1].squared_error for trial in trials], ".3f"),
                _spread([100 * trial.unseen[-1].exact for trial in trials], ".1f"),
            )
    show(table)
    if plot:
        plot_learning_curves(experiment, plot)
    if output:
        experiment.save(output)


def _spread(values: list[float], spec: str) -> str:
    return f"{fmean(values):{spec}} ± {stdev(values):{spec}}"
