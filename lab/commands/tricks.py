"""The lab's commands for the trick predictor: make labels, train, and measure."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

import click

from lab.commands import options
from tui.cli.arguments import FILE, json_option
from tui.cli.reporting import emit, progress_bar, show

_MEASURES = {
    "deals": ("Unseen deals", ",d"),
    "deals_with_leads": ("Unseen deals with every lead valued", ",d"),
    "exact_suit": ("Exact, suit contracts", ".1%"),
    "exact_notrump": ("Exact, notrump", ".1%"),
    "within_one_suit": ("Within one trick, suit contracts", ".2%"),
    "within_one_notrump": ("Within one trick, notrump", ".2%"),
    "calibration_error": ('Calibration error of "makes"', ".2%"),
    "calibration_error_in_doubt": ("  where the chance is 5% to 95%", ".2%"),
    "safe_lead": ("The favourite lead gives away no trick", ".1%"),
    "safe_lead_against_contracts": ("  where declarer has seven tricks or more", ".1%"),
    "safe_lead_at_random": ("A random lead gives away no trick", ".1%"),
    "net_tables_per_second": ("Tables a second, net", ",.0f"),
    "solver_tables_per_second": ("Tables a second, solver", ".2f"),
    "times_faster": ("Times faster than the solver", ",.0f"),
    "one_deal_milliseconds": ("One deal, warm, in milliseconds", ".1f"),
}

labels_argument = click.argument(
    "labels", type=click.Path(exists=True, file_okay=False, path_type=Path)
)
solved_option = click.option(
    "--solved",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    multiple=True,
    help="More tables: lines of a PBN deal and 20 hex digits, plain or .xz.",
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
@click.argument("file", type=FILE)
@click.argument("deals", type=click.IntRange(min=1))
@threads_option
def labels(file: Path, deals: int, threads: int) -> None:
    """Solve seeded random deals until FILE holds DEALS of them.

    FILE's name says what to solve: SERIES.tables for whole tables, or SERIES.leadsN for every
    lead with N cards a hand. Stop it whenever you like; it carries on where it left off. Leads
    use one core, so run one series for each.

    \b
    kibitz-lab labels labels/train-a.tables 20000
    """
    from assistant.solver.dds import use_threads
    from lab.labels import LabelFile

    series = LabelFile.at(file)
    use_threads(threads)
    if series.count < deals:
        follow(file.name, series.extend(deals), deals)
    click.echo(f"{file} holds {series.count:,} deals.")


@click.command()
@click.argument("file", type=FILE)
@options.archives_argument
def label_plays(file: Path, archives: tuple[Path, ...]) -> None:
    """Add to FILE the solver's value of every legal card, along each play in ARCHIVES.

    It takes the deals in a shuffled order, on one core. Stop it whenever you like; it carries on
    where it left off.

    \b
    kibitz-lab label-plays labels/experts.plays championships/
    """
    from assistant.solver.dds import use_threads
    from lab import play_labels
    from lab.archive import bid_boards

    use_threads(1)
    with options.reading_bar() as on_progress:
        plays = play_labels.unsolved(file, bid_boards(archives, on_progress))
    follow("Solving", play_labels.extend(file, plays), len(plays))


@click.command()
@labels_argument
@options.output_option
@solved_option
@click.option("--batches", type=click.IntRange(min=1), help="[default: the shipped net's]")
@click.option("--seed", type=click.IntRange(min=0), default=0, show_default=True)
@threads_option
def train_tricks(
    labels: Path,
    output: Path,
    solved: tuple[Path, ...],
    batches: int | None,
    seed: int,
    threads: int,
) -> None:
    """Train the trick predictor on a folder of solved deals, and write its weights.

    An interrupted run carries on from its checkpoint. It needs PyTorch.

    \b
    kibitz-lab train-tricks labels/ -o tricks.npz
    """
    with options.needing_torch():
        from lab.trick_training import TrickTraining

    training = TrickTraining(labels, solved, output, seed, batches)
    follow("Training", training.run(threads), training.recipe.batches)
    _show_measures("On the validation deals", training.finish())


@click.command()
@labels_argument
@click.option(
    "--timed",
    type=click.IntRange(min=1),
    default=200,
    show_default=True,
    help="How many of the deals to time. The solver does about four a second.",
)
@json_option
def bench_tricks(labels: Path, timed: int, as_json: bool) -> None:
    """Measure the trick predictor on the test deals, and race it against the solver.

    Speeds are per second of processor time.

    \b
    kibitz-lab bench-tricks labels/
    """
    from lab.trick_benchmark import TrickBenchmark

    benchmark = TrickBenchmark(labels, timed)
    follow("Timing", benchmark.race(), len(benchmark.timed))
    if as_json:
        emit(benchmark.results())
    else:
        _show_measures("On the test deals", benchmark.results())


def _show_measures(title: str, values: dict[str, float]) -> None:
    from rich import box
    from rich.table import Column, Table

    table = Table(title, Column(justify="right"), box=box.SIMPLE)
    for name, value in values.items():
        label, spec = _MEASURES[name]
        table.add_row(label, format(value, spec))
    show(table)
