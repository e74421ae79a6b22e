"""The commands of the deep look: explain one board, or go through a club."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from assistant import (
    AmbiguousError,
    ClubError,
    ClubFileError,
    Engine,
    IncompleteError,
    SolverError,
    Source,
)
from assistant.bridge import Board, Side
from assistant.collusion import Agreements, Deepening, Explanation
from assistant.display import count
from tui.cli.answering import answers
from tui.cli.arguments import TAKES_HANDS, club_option, json_option, with_engine
from tui.cli.directing import records
from tui.cli.directing.options import WORDS
from tui.cli.directing.solving import solving_bar
from tui.cli.reporting import emit, progress_bar, say, show, warn
from tui.cli.sources import sources_argument
from tui.views import deal, explanation, stories

if TYPE_CHECKING:
    from assistant.club import Club, Story


@click.command(context_settings=TAKES_HANDS)
@sources_argument
@click.option("--board", "number", metavar="NUMBER", help="Only the boards with this number.")
@click.option("--carding", default="", help='The defenders\' leads: "3rd and 5th, Rusinow".')
@click.option(
    "--db",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="The club that has the id, or whose pairs' declared methods to use.",
)
@click.option(
    "--player",
    type=WORDS,
    metavar="NAME",
    help="With an id: whose table to show. By default, that of the deal's most suspicious pair.",
)
@json_option
@with_engine
async def explain(
    engine: Engine,
    sources: Sequence[Source],
    number: str | None,
    carding: str,
    db: Path | None,
    player: str | None,
    as_json: bool,
) -> None:
    """Show whether only partner's cards explain a board's bid, double or lead.

    It needs the auction and the two hands of the pair concerned. With all four hands and the play,
    it lists the guesses too. One board proves nothing. In place of a SOURCE, give the id that
    stands beside a board in any report of your club.

    \b
    kibitz explain a447e4c4
    kibitz explain session.pbn --board 7
    kibitz explain board.lin --carding "third and fifth" --json
    """

    ids = [each for each in sources if isinstance(each, str) and _are_ids(each.split())]
    if ids and (len(ids) < len(sources) or number):
        raise click.UsageError("Give an id without other sources, and without --board.")
    if player and not ids:
        raise click.UsageError("--player goes with a board's id, as in: kibitz explain a447e4c4.")
    club = engine.club(db) if db or ids else None

    async def explained(board: Board) -> Explanation:
        agreements = {}
        for side in Side:
            declared = await _declared(club, board, side) if club else Agreements()
            agreements[side] = replace(declared, carding=carding or declared.carding)
        found = await engine.explain(board, agreements=agreements)
        try:
            return replace(found, decisions=(*found.decisions, *await engine.guesses(board)))
        except SolverError as error:  # the rest needs no solver
            return replace(found, notes=(*found.notes, f"The guesses are left out. {error}"))

    if club and ids:
        for each in " ".join(ids).split():
            story = await club.story(each, *filter(None, [player]))
            try:
                looked = await explained(story.exhibit.board)
            except IncompleteError as error:  # the board and its other tables are worth showing
                looked = Explanation(story.exhibit.board, (), None, (), (str(error),))
            await _tell(engine, story, looked, as_json)
        return
    async for board, found in answers(engine, sources, explained, number=number):
        if as_json:
            emit(records.explanation(found))
        else:
            points = await engine.points(board)
            show(deal.record(board, points), "", explanation.explanation(found), "")


def _are_ids(words: Sequence[str]) -> bool:
    from assistant.club import is_board_id

    return bool(words) and all(map(is_board_id, words))


async def _tell(engine: Engine, story: Story, found: Explanation, as_json: bool) -> None:
    if as_json:
        emit(records.explanation(found) | records.story(story))
        return
    board = story.exhibit.board
    show(deal.record(board, await engine.points(board)), "", stories.story(story))
    show(explanation.explanation(found), "")
    if story.others:
        warn("To see another of its tables, add --player NAME.")


@click.command()
@club_option
@click.option("--boards", type=click.IntRange(1), metavar="N", help="Stop each after so many.")
@with_engine
async def deepen(engine: Engine, db: Path | None, boards: int | None) -> None:
    """Solve a club's boards, and then take the deep look, most suspicious pairs first.

    The app and the bot do this in the background. Stop it at any time, and it will resume.

    \b
    kibitz deepen --boards 200
    """
    club = engine.club(db)
    with ExitStack() as bars:
        solving = await club.solve(boards=boards, on_progress=solving_bar(bars))
    if solving.solved or solving.left:
        say(f"Solved {count(solving.solved, 'board')}; {solving.left:,} left.")
    with progress_bar("Looking") as advance:

        def report(news: Deepening) -> None:
            wanted = min(news.looked + news.left, boards or news.looked + news.left)
            advance(news.looked / wanted, count(news.looked, "board"))

        done = await engine.look_deeper(club, boards=boards, on_progress=report)
    say(f"Looked at {count(done.looked, 'board')}; {done.left:,} left.")
    if done.elsewhere:
        say("Another program is doing the rest, or was until two minutes ago at most.")


async def _declared(club: Club, board: Board, side: Side) -> Agreements:
    seated = [player for seat in side.seats if (player := board.players[seat])]
    names = [f"#{each.federation_id}" if each.federation_id else each.name for each in seated]
    try:
        return (await club.dossier(*names)).agreements if len(names) == 2 else Agreements()
    except ClubFileError:
        raise
    except (ClubError, AmbiguousError):  # strangers to this club
        return Agreements()
