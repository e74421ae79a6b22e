"""`kibitz-lab bench-busy`."""

import sys
import tempfile
from pathlib import Path

import click

from assistant import KibitzError


@click.command()
@click.option("--runs", default=5, show_default=True, type=click.IntRange(1), help="Of each kind.")
def bench_busy(runs: int) -> None:
    """Compare commands' processor time with every core busy and with none. Run nothing else.

    \b
    kibitz-lab bench-busy --runs 3
    """
    from lab import busy_benchmark

    if sys.platform == "win32":
        raise KibitzError("Windows does not add up the processor time of a program's children.")
    click.echo("Seconds of processor time, and in brackets the cores that other programs took")
    click.echo(f"{'':44}{'idle':>13}{'busy':>13}{'ratio':>7}")
    with tempfile.TemporaryDirectory() as folder:
        for title, command in busy_benchmark.commands(Path(folder)).items():
            idle, busy = both = busy_benchmark.idle_and_busy(command, runs)
            figures = "".join(f"{run.seconds:7.2f} ({run.cores_taken:.1f})" for run in both)
            click.echo(f"{title:44}{figures}{busy.seconds / idle.seconds:7.2f}")
