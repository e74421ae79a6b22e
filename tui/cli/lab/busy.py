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
    from assistant.lab import busy_benchmark

    if sys.platform == "win32":
        raise KibitzError("Windows does not add up the processor time of a program's children.")
    click.echo(f"{'Seconds of processor time':46}{'idle':>7}{'busy':>7}{'ratio':>7}")
    with tempfile.TemporaryDirectory() as folder:
        for title, command in busy_benchmark.commands(Path(folder)).items():
            idle, busy = busy_benchmark.cost(command, runs)
            click.echo(f"{title:46}{idle:7.2f}{busy:7.2f}{busy / idle:7.2f}")
