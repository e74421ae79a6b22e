"""The `kibitz` command."""

from __future__ import annotations

import sys
from pathlib import Path

import click

from assistant import Engine, Source
from tui.cli import asking, deals, directing, tools
from tui.cli.answering import without_remarks
from tui.cli.arguments import club_option, with_engine
from tui.cli.reporting import Commands, show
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
    elif sys.stdin.isatty() and sys.stdout.isatty():
        from tui.app.kibitz import Kibitz

        Kibitz(source_of(source) if source else SAMPLE, db).run()
    else:
        _print_analysis(source=source_of(source) if source else SAMPLE)


@with_engine
async def _print_analysis(engine: Engine, source: Source) -> None:
    """What the app would show first, for when there is no terminal to open it in."""
    async for board in without_remarks(engine.stream(source)):
        points = await engine.points(board)
        show(deal.record(board, points), "", analysis.guidance(points), "")
        show(analysis.predicted(await engine.predict(board)), "")
        show(analysis.solved(await engine.solve(board), board))
        return


for command in (*deals.COMMANDS, asking.ask, *tools.COMMANDS, *directing.COMMANDS):
    kibitz.add_command(command)
