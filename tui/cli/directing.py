"""The commands for directors: a club's imports, players and suspects."""

from __future__ import annotations

import datetime
from collections.abc import Sequence
from pathlib import Path

import click
from rich.table import Column, Table
from rich.text import Text

from assistant import Engine, Source
from assistant.collusion.reports import CAUTION
from assistant.text import count, printable
from tui.cli import records
from tui.cli.arguments import TAKES_HANDS, club_option, json_option, sources_argument, with_engine
from tui.cli.reporting import emit, progress_bar, show, warn
from tui.views import suspicion


@click.command("import", context_settings=TAKES_HANDS)
@sources_argument
@club_option
@click.option(
    "--date",
    type=click.DateTime(["%Y-%m-%d"]),
    help="When the boards were played, for records that do not say. By default, today.",
)
@json_option
@with_engine
async def import_boards(
    engine: Engine,
    sources: Sequence[Source],
    db: Path | None,
    date: datetime.datetime | None,
    as_json: bool,
) -> None:
    """Store game records in a club, and screen them.

    \b
    kibitz import tuesday.lin --date 2026-03-17
    kibitz import records/ season.zip --db club.db
    """
    with progress_bar("Importing") as advance:
        summary = await engine.club(db).import_boards(
            *sources,
            date=date.date() if date else None,
            on_progress=lambda news: advance(news.share, count(news.boards, "board")),
            on_remark=warn,
        )
    if not summary.boards:
        raise click.exceptions.Exit(1)
    if as_json:
        emit(records.import_summary(summary))
    else:
        click.echo("\n".join(summary.sentences()))


@click.command()
@club_option
@click.option("--all", "everyone", is_flag=True, help="Not only those at watch or review.")
@click.option("--players", is_flag=True, help="Single players, over all their partners.")
@json_option
@with_engine
async def suspects(
    engine: Engine, db: Path | None, everyone: bool, players: bool, as_json: bool
) -> None:
    """List the pairs whose boards deserve a look, most suspicious first.

    \b
    kibitz suspects --db club.db
    kibitz suspects --all --json
    """
    club = engine.club(db)
    report = await (club.players() if players else club.suspects())
    if as_json:
        for standing in report.standings if everyone else report.flagged:
            emit(records.standing(standing))
        return
    kind = "Player" if players else "Pair"
    if standings := report.for_people if everyone else report.flagged:
        level, *figures = suspicion.HEADERS
        columns = (Column(header, justify="right", no_wrap=True) for header in figures)
        table = Table(kind, Column(level, no_wrap=True), *columns, box=None, pad_edge=False)
        for standing in standings:
            table.add_row(suspicion.names(standing, 30), *suspicion.cells(standing))
        show(table, "", Text(suspicion.LEGEND, "dim"))
    else:
        show(f"No {kind.lower()} is at watch or review. Add --all to see everyone.")
    show(Text(report.by_chance, "dim"), Text(CAUTION, "dim"))


@click.command()
@club_option
@with_engine
async def imports(engine: Engine, db: Path | None) -> None:
    """List a club's imports."""
    boards = Column("Boards", justify="right")
    table = Table("Import", "When", boards, "From", box=None, pad_edge=False)
    for each in await engine.club(db).imports():
        source = printable(each.source) + ("" if each.finished else " (unfinished)")
        when = f"{each.imported_at:%Y-%m-%d %H:%M}"
        table.add_row(str(each.number), when, f"{each.boards:,}", Text(source))
    show(table)


@click.command()
@click.argument("number", type=click.IntRange(1, 2**63 - 1))
@club_option
@with_engine
async def withdraw(engine: Engine, number: int, db: Path | None) -> None:
    """Undo an import, by its number in `kibitz imports`."""
    removed = await engine.club(db).withdraw(number)
    click.echo(f"Withdrew import {number}, and the {count(removed, 'board')} that only it had.")


@click.command()
@click.argument("spelling")
@click.argument("name")
@club_option
@with_engine
async def merge(engine: Engine, spelling: str, name: str, db: Path | None) -> None:
    """Count SPELLING as the player NAME.

    \b
    kibitz merge nettle77 "Nettle"
    """
    await engine.club(db).merge(spelling, into=name)
    click.echo(printable(f"{spelling} now counts as {name}."))


@click.command()
@click.argument("spelling")
@club_option
@with_engine
async def split(engine: Engine, spelling: str, db: Path | None) -> None:
    """Undo the merging of SPELLING."""
    await engine.club(db).split(spelling)
    click.echo(printable(f"{spelling} now counts as a separate player."))


@click.command()
@click.argument("name")
@club_option
@click.confirmation_option(prompt="Erasing cannot be undone. Go on?")
@with_engine
async def erase(engine: Engine, name: str, db: Path | None) -> None:
    """Take a player's name off every board, in later imports too."""
    boards = await engine.club(db).erase(name)
    click.echo(printable(f"Erased {name} from {count(boards, 'board')}."))


COMMANDS = [import_boards, suspects, imports, withdraw, merge, split, erase]
