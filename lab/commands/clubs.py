"""The lab's trials of a large club."""

from __future__ import annotations

import tempfile
from pathlib import Path

import click

from assistant import Engine
from lab import options
from tui.cli.arguments import with_engine
from tui.cli.reporting import progress_bar

_A_DAY = 24 * 60 * 60
_COUNT = click.IntRange(1)


@click.command("bench-scale")
@options.archives
@click.option("--small", default=50_000, show_default=True, type=_COUNT, help="Boards, at first.")
@click.option("--large", default=500_000, show_default=True, type=_COUNT, help="Boards, then.")
@click.option("--deep", default=100, show_default=True, type=_COUNT, help="Boards to look into.")
@click.option("--runs", default=7, show_default=True, type=_COUNT, help="Of each report.")
@click.option("--keep", type=click.Path(path_type=Path), help="A new file for the large club.")
@with_engine
async def bench_scale(
    engine: Engine,
    archives: tuple[Path, ...],
    small: int,
    large: int,
    deep: int,
    runs: int,
    keep: Path | None,
) -> None:
    """Import and screen a small and then a large new club, and time the large one's reports.

    \b
    kibitz-lab bench-scale championships/
    """
    from lab import scale_benchmark

    if keep and keep.exists():
        raise click.BadParameter("that file exists.", param_hint="--keep")
    with tempfile.TemporaryDirectory() as folder:
        club = engine.club(keep or Path(folder, "large.db"))
        at_first = _import(Path(folder, "small.db"), archives, small)
        then = _import(club.path, archives, large)
        click.echo(f"Time per board grows by {then / at_first - 1:+.0%}.")
        reports = await scale_benchmark.report_seconds(club, runs)
        for name, seconds in (reports | scale_benchmark.command_seconds(club.path, runs)).items():
            click.echo(f"{name}: {seconds:.2f} s")
        looking = await scale_benchmark.deep_look_seconds(engine, club, deep)
    click.echo(f"The screen: {_A_DAY / then:,.0f} boards a day")
    click.echo(f"The deep look: {looking:.2f} s a board, {_A_DAY / looking:,.0f} boards a day")


@click.command("check-picks")
@options.archives
@click.option("--pairs", default=40, show_default=True, type=_COUNT, help="To pick boards from.")
@click.option("--seed", default=1, show_default=True, type=int)
@with_engine
async def check_picks(engine: Engine, archives: tuple[Path, ...], pairs: int, seed: int) -> None:
    """Import whole archives, and then only honest pairs' luckiest boards, picked in several ways.

    \b
    kibitz-lab check-picks championships/
    """
    from lab.screen import picking

    with tempfile.TemporaryDirectory() as folder:
        club = engine.club(Path(folder, "whole.db"))
        with progress_bar("Importing") as advance:
            summary = await club.import_boards(
                *archives, on_progress=lambda n: advance(n.share, "")
            )
        click.echo("\n".join(summary.sentences()))
        for standing in (await club.suspects()).flagged:
            click.echo(f"{standing.level}: {standing.shown_evidence}, {standing.boards:,} boards")
        careers = await picking.careers(club, pairs, seed)
        for way in picking.WAYS:
            flagged, if_counted = await picking.trial(engine, Path(folder), careers, way, seed)
            click.echo(f"{way}: {flagged} of {len(careers)} flagged, {if_counted} if vouched for")


def _import(club: Path, archives: tuple[Path, ...], boards: int) -> float:
    """Returns the seconds for a board."""
    from lab import scale_benchmark

    with progress_bar(f"Importing {boards:,}") as advance:
        seconds = scale_benchmark.import_seconds(club, archives, boards, advance)
    peak = scale_benchmark.peak_memory()
    click.echo(
        f"{boards:,} boards in {seconds:.0f} s: {boards / seconds:,.0f} a second,"
        f" a file of {club.stat().st_size / 1e6:,.0f} MB"
        + (f", {peak / 1e6:,.0f} MB of memory" if peak else "")
    )
    return seconds / boards
