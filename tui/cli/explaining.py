"""The commands of the deep look: explain one board, or go through a club."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from assistant import Engine, Source
from assistant.bridge import Board, Side
from assistant.collusion.agreements import Agreements
from assistant.collusion.deep_look.results import Deepening, Explanation, Look
from assistant.errors import AmbiguousError, ClubError, ClubFileError
from assistant.text import count
from tui.cli.answering import answers
from tui.cli.arguments import TAKES_HANDS, club_option, json_option, sources_argument, with_engine
from tui.cli.records import Record
from tui.cli.reporting import emit, progress_bar, show
from tui.views import deal, explanation

if TYPE_CHECKING:
    from assistant.club import Club


@click.command(context_settings=TAKES_HANDS)
@sources_argument
@click.option("--board", "number", metavar="NUMBER", help="Only the boards with this number.")
@click.option("--carding", default="", help='The defenders\' leads: "3rd and 5th, Rusinow".')
@click.option(
    "--db",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A club whose pairs' declared methods to use.",
)
@json_option
@with_engine
async def explain(
    engine: Engine,
    sources: Sequence[Source],
    number: str | None,
    carding: str,
    db: Path | None,
    as_json: bool,
) -> None:
    """Show whether only partner's cards explain a board's bid, double or lead.

    It needs the auction and the two hands of the pair concerned. One board proves nothing.

    \b
    kibitz explain session.pbn --board 7
    kibitz explain board.lin --carding "third and fifth" --json
    """

    async def explained(board: Board) -> Explanation:
        agreements = {}
        for side in Side:
            declared = await _declared(engine.club(db), board, side) if db else Agreements()
            agreements[side] = replace(declared, carding=carding or declared.carding)
        return await engine.explain(board, agreements=agreements)

    async for board, found in answers(engine, sources, explained, number=number):
        if as_json:
            emit(_record(found))
        else:
            points = await engine.points(board)
            show(deal.record(board, points), "", explanation.explanation(found), "")


@click.command()
@club_option
@click.option("--boards", type=click.IntRange(1), help="Stop after so many.")
@with_engine
async def deepen(engine: Engine, db: Path | None, boards: int | None) -> None:
    """Take the deep look at a club's boards, most suspicious pairs first.

    The app and the bot do this in the background. Stop it at any time, and it will resume.
    """
    with progress_bar("Looking") as advance:

        def report(news: Deepening) -> None:
            wanted = min(news.looked + news.left, boards or news.looked + news.left)
            advance(news.looked / wanted, count(news.looked, "board"))

        done = await engine.look_deeper(engine.club(db), boards=boards, on_progress=report)
    click.echo(f"Looked at {count(done.looked, 'board')}; {done.left:,} left.")
    if done.elsewhere:
        click.echo("Another program is doing the rest, or was until two minutes ago at most.")


async def _declared(club: Club, board: Board, side: Side) -> Agreements:
    seated = [player for seat in side.seats if (player := board.players[seat])]
    names = [f"#{each.federation_id}" if each.federation_id else each.name for each in seated]
    try:
        return (await club.dossier(*names)).agreements if len(names) == 2 else Agreements()
    except ClubFileError:
        raise
    except (ClubError, AmbiguousError):  # strangers to this club
        return Agreements()


def _record(found: Explanation) -> Record:
    return {
        "board": found.board.number,
        "looks": list(map(_look, found.looks)),
        "lead_rule": found.lead_rule,
        "decisions": [asdict(each) | {"seat": str(each.seat)} for each in found.decisions],
        "notes": found.notes,
        "warnings": found.board.warnings,
    }


def _look(look: Look) -> Record:
    return asdict(look) | {
        "seat": str(look.seat),
        "action": _plain(look.action),
        "candidates": [asdict(each) | {"action": _plain(each.action)} for each in look.candidates],
    }


def _plain(action: str) -> str:
    """As the other commands' JSON has calls and cards: "2S", "HK"."""
    return action.translate(str.maketrans("♠♥♦♣", "SHDC"))


COMMANDS = [explain, deepen]
