"""The lab's benchmark of importing into a club."""

from __future__ import annotations

import sys
import tempfile
import time
from pathlib import Path

import click

from assistant import Engine
from assistant.text import count
from tui.cli.arguments import with_engine
from tui.cli.lab import options
from tui.cli.reporting import progress_bar


@click.command("bench-import")
@options.archives_argument
@click.option("--keep", type=click.Path(path_type=Path), help="A new file to keep the club in.")
@with_engine
async def bench_import(engine: Engine, archives: tuple[Path, ...], keep: Path | None) -> None:
    """Time an import with the screen, into a new club."""
    if keep and keep.exists():
        raise click.BadParameter("that file exists.", param_hint="--keep")
    with tempfile.TemporaryDirectory() as folder, progress_bar("Importing") as advance:
        start = time.perf_counter()
        summary = await engine.club(keep or Path(folder) / "club.db").import_boards(
            *archives, on_progress=lambda news: advance(news.share, count(news.boards, "board"))
        )
        seconds = time.perf_counter() - start
    click.echo(
        f"{summary.boards:,} boards in {seconds:.0f} s: {summary.boards / seconds:,.0f} a second"
    )
    if sys.platform != "win32":
        import resource

        unit = 1 if sys.platform == "darwin" else 1024
        processes = resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN
        peak = sum(resource.getrusage(each).ru_maxrss for each in processes) * unit
        click.echo(f"Peak memory: {peak / 1e6:,.0f} MB")
