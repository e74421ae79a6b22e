"""Opening the app: on the user's boards and club, or on made-up ones."""

from __future__ import annotations

import asyncio
import sys
import tempfile
from pathlib import Path

import click

from assistant import Engine, Source
from tui.cli.answering import without_remarks
from tui.cli.arguments import with_engine
from tui.cli.commands import cleanups
from tui.cli.reporting import show, warn
from tui.cli.sources import standard_input
from tui.sources import SAMPLE, encoded, source_of


def open_app(text: str | None, db: Path | None, encoding: str | None = None) -> None:
    source = encoded(source_of(text), encoding) if text else None
    if source == "-":  # the app needs standard input for its keys
        _print_analysis(source=encoded(standard_input(), encoding))
    elif _is_terminal():
        _run_app(source, db, remember=True)
    else:
        _print_analysis(source=source or SAMPLE)


@click.command()
@click.option(
    "--keep",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    help="A new folder to leave the club in. By default it goes when you leave.",
)
@click.option("--seed", default=0, type=click.IntRange(0), metavar="N", help="For another season.")
@click.pass_context
def demo(ctx: click.Context, folder: Path | None, seed: int) -> None:
    """Open the app on a made-up club, in which one pair cheats. Yours is not touched.

    \b
    kibitz demo
    kibitz demo --keep demo-club
    """
    from tui.cli.directing.evidence import suspects

    scratch = tempfile.TemporaryDirectory(prefix="kibitz-demo-", ignore_cleanup_errors=True)
    place = folder or Path(scratch.name)
    ctx.with_resource(scratch)
    cleanups.append(scratch.cleanup)
    warn("Dealing a made-up club's season…")
    made = asyncio.run(Engine().demo(place, seed=seed))
    if _is_terminal():
        _run_app(made.latest, made.db, remember=False)
    else:
        _print_analysis(source=made.latest)
        show("")
        ctx.invoke(suspects, db=made.db, everyone=True)
    warn(f"The pair who cheat are {' and '.join(made.planted)}, on their opening leads.")
    if folder:
        warn(f"The club's file is {made.db}.")


def _run_app(source: Source | None, db: Path | None, *, remember: bool) -> None:
    from tui.app.kibitz import Kibitz

    app = Kibitz(source, db, remember=remember)
    app.run()
    if app.return_code:
        raise click.exceptions.Exit(app.return_code)


def _is_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


@with_engine
async def _print_analysis(engine: Engine, source: Source) -> None:
    """What the app would show first, for when there is no terminal to open it in."""
    from tui.views import deal

    async for board in without_remarks(engine.stream(source)):
        points = await engine.points(board)
        show(deal.record(board, points), "", deal.guidance(points), "")
        show(deal.predicted(await engine.predict(board)), "")
        show(deal.solved(await engine.solve(board), board))
        return
