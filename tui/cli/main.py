"""The `kibitz` command."""

from __future__ import annotations

import asyncio
import sys
import tempfile
from pathlib import Path

import click

from assistant import Engine, Source
from tui.cli import asking, deals, directing, explaining, tools
from tui.cli.answering import without_remarks
from tui.cli.arguments import club_option, with_engine
from tui.cli.reporting import Commands, show, warn
from tui.sources import SAMPLE, source_of
from tui.views import analysis, deal


@click.group(cls=Commands, invoke_without_command=True)
@click.option("--open", "source", metavar="SOURCE", help="Start the app with these boards.")
@club_option
@click.version_option(package_name="kibitz")
@click.pass_context
def kibitz(ctx: click.Context, source: str | None, db: Path | None) -> None:
    """A contract-bridge assistant. On its own it opens the app, and Ctrl-Q leaves it.

    A SOURCE is a file, a folder, an archive, - for standard input, a BBO handviewer link or
    typed text.
    """
    if ctx.invoked_subcommand:
        # `kibitz --db FILE suspects` must not quietly use another club.
        ctx.default_map = {ctx.invoked_subcommand: {"db": db}} if db else None
    elif _is_terminal():
        from tui.app.kibitz import Kibitz

        Kibitz(source_of(source) if source else None, db).run()
    else:
        _print_analysis(source=source_of(source) if source else SAMPLE)


@kibitz.command()
@click.option(
    "--keep",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    help="A new folder to leave the club in. By default it goes when you leave.",
)
@click.option("--seed", default=0, type=click.IntRange(0), help="For another season.")
@click.pass_context
def demo(ctx: click.Context, folder: Path | None, seed: int) -> None:
    """Open the app on a made-up club, in which one pair cheats. Yours is not touched.

    \b
    kibitz demo
    kibitz demo --keep demo-club
    """
    scratch = tempfile.TemporaryDirectory(prefix="kibitz-demo-", ignore_cleanup_errors=True)
    ctx.call_on_close(scratch.cleanup)
    place = folder or Path(scratch.name)
    warn("Dealing a made-up club's season…")
    made = asyncio.run(Engine().demo(place, seed=seed))
    if _is_terminal():
        from tui.app.kibitz import Kibitz

        Kibitz(made.latest, made.db, remember=False).run()
    else:
        _print_analysis(source=made.latest)
        show("")
        ctx.invoke(kibitz.commands["suspects"], db=made.db, everyone=True)
    warn(f"The pair who cheat are {' and '.join(made.planted)}, on their opening leads.")
    if folder:
        warn(f"The club's file is {made.db}.")


def _is_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


@with_engine
async def _print_analysis(engine: Engine, source: Source) -> None:
    """What the app would show first, for when there is no terminal to open it in."""
    async for board in without_remarks(engine.stream(source)):
        points = await engine.points(board)
        show(deal.record(board, points), "", analysis.guidance(points), "")
        show(analysis.predicted(await engine.predict(board)), "")
        show(analysis.solved(await engine.solve(board), board))
        return


for command in (
    *deals.COMMANDS,
    asking.ask,
    *tools.COMMANDS,
    *directing.COMMANDS,
    *explaining.COMMANDS,
):
    kibitz.add_command(command)
