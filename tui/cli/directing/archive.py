"""Getting records into a club, and out of it again."""

from __future__ import annotations

import datetime
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

import click

from assistant import ClubError, Engine, Source
from assistant.collusion import Unfit
from assistant.display import count
from tui.cli.arguments import FILE, TAKES_HANDS, club_option, json_option, with_engine
from tui.cli.directing import records
from tui.cli.directing.options import confirm, day_option, yes_option
from tui.cli.directing.solving import TO_SOLVE, solving_bar, unsolved_lines
from tui.cli.reporting import emit, progress_bar, say, show, warn
from tui.cli.sources import sources_argument
from tui.endings import CLUB, check_ending

_number_argument = click.argument("number", type=click.IntRange(1, 2**63 - 1))


@click.command("import", context_settings=TAKES_HANDS)
@sources_argument
@club_option
@day_option(
    "--date",
    "When the boards were played, for records that do not say."
    " By default, the date in the file's name, or else today.",
)
@click.option("--vouch", is_flag=True, help="Nobody picked these boards, so loose ones count too.")
@click.option("--wait", is_flag=True, help="Return only when the whole club is solved.")
@json_option
@with_engine
async def import_boards(
    engine: Engine,
    sources: Sequence[Source],
    db: Path | None,
    date: datetime.date | None,
    vouch: bool,
    wait: bool,
    as_json: bool,
) -> None:
    """Store game records in a club, and screen them.

    A session is solved at once. A large archive is left to --wait, deepen, the app or the bot.

    \b
    kibitz import tuesday.lin --date 2026-03-17
    kibitz import records/ season.zip --db club.db --wait
    """
    with ExitStack() as bars:
        advance = bars.enter_context(progress_bar("Importing"))
        summary = await engine.club(db).import_boards(
            *sources,
            date=date,
            vouch=vouch,
            wait=wait,
            on_progress=lambda news: advance(news.share, count(news.boards, "board")),
            on_remark=warn,
            on_solving=solving_bar(bars),
        )
    if not summary.boards:
        raise click.exceptions.Exit(1)
    if as_json:
        emit(records.import_summary(summary))
    else:
        click.echo("\n".join(summary.sentences()))
        if Unfit.LOOSE in summary.unfit:
            click.echo(f"To vouch for them: kibitz vouch {summary.number}")
        if summary.unsolved:
            click.echo(TO_SOLVE)


@click.command()
@club_option
@json_option
@with_engine
async def imports(engine: Engine, db: Path | None, as_json: bool) -> None:
    """List a club's imports.

    \b
    kibitz imports --db club.db
    """
    from tui.views import club

    listed = await engine.club(db).imports()
    if as_json:
        for each in listed:
            emit(records.plain(each))
    else:
        show(club.imports(listed))


@click.command()
@_number_argument
@click.option("--undo", is_flag=True, help="Take that back.")
@club_option
@with_engine
async def vouch(engine: Engine, number: int, undo: bool, db: Path | None) -> None:
    """Say that nobody picked an import's boards, so that its loose ones count.

    Never vouch for boards that came with a complaint.

    \b
    kibitz vouch 3
    """
    club = engine.club(db)
    await club.vouch(number, vouched=not undo)
    counting = "count only in whole sessions" if undo else "all count"
    say(f"The boards of import {number} {counting}.")
    for line in unsolved_lines(await club.unsolved()):
        say(line)


@click.command()
@_number_argument
@club_option
@yes_option
@with_engine
async def withdraw(engine: Engine, number: int, db: Path | None, yes: bool) -> None:
    """Undo an import, by its number in `kibitz imports`.

    \b
    kibitz withdraw 3
    """
    club = engine.club(db)
    if not yes:
        if not (found := {each.number: each for each in await club.imports()}.get(number)):
            raise ClubError(f"This club has no import {number}.")
        confirm(f"Withdraw {found.source}, of {count(found.boards, 'board')}?")
    removed = await club.withdraw(number)
    say(f"Withdrew import {number}, and the {count(removed, 'board')} that only it had.")


@click.command()
@click.argument("file", type=FILE)
@club_option
@with_engine
async def backup(engine: Engine, file: Path, db: Path | None) -> None:
    """Copy a club to a new FILE, even while it is in use.

    \b
    kibitz backup club-2026-03-17.db
    """
    check_ending(file, *CLUB)
    await engine.club(db).backup(file)
    say(f"Copied the club to {file}.")


@click.command()
@club_option
@yes_option
@with_engine
async def erase_club(engine: Engine, db: Path | None, yes: bool) -> None:
    """Empty a club of every board, name, note and setting.

    \b
    kibitz erase-club --db trial.db
    """
    club = engine.club(db)
    if not yes:
        confirm(f"Erase all of {club.path}, with its {count(len(await club.imports()), 'import')}?")
    await club.erase_all()
    say(f"{club.path} is now empty.")
