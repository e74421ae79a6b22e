"""`kibitz-lab bench-app` and `kibitz-lab screenshot`."""

import asyncio
import os
import statistics
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

import click

from lab.commands import options


@contextmanager
def _own_folder() -> Iterator[Path]:
    """The app then starts as for a new user, whatever this one has chosen."""
    with tempfile.TemporaryDirectory() as folder, mock.patch.dict(os.environ, KIBITZ_HOME=folder):
        yield Path(folder)


@click.command()
@click.option(
    "--boards",
    type=click.IntRange(100, 20_000),
    default=10_000,
    show_default=True,
    help="In the file. The club gets twice as many pairs.",
)
def bench_app(boards: int) -> None:
    """Time the app's first screen, and its answers to keys while it is busy.

    \b
    kibitz-lab bench-app --boards 1000
    """
    from lab.app.benchmark import measure

    with _own_folder() as folder:
        waits = measure(folder, boards)
    click.echo(f"{'ms: median, 95th centile, worst':48}{'times':>5}{'clock':>18}{'processor':>18}")
    for title, each in waits.items():
        figures = "".join(map(_spread, zip(*each, strict=True)))
        click.echo(f"{title:48}{len(each):5}{figures}")


def _spread(seconds: Iterable[float]) -> str:
    ordered = sorted(seconds)
    centiles = (statistics.median(ordered), ordered[len(ordered) * 95 // 100], ordered[-1])
    return "".join(f"{1000 * each:6.0f}" for each in centiles)


@click.command()
@options.output_option
def screenshot(output: Path) -> None:
    """Draw the README's picture of the app, on a made-up club's session.

    \b
    kibitz-lab screenshot -o docs/screenshot.svg
    """
    from lab.app.screenshot import take

    with _own_folder() as folder:
        output.write_text(asyncio.run(take(folder)), encoding="utf-8")
