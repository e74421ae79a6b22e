"""The commands that advise a player at the table: bid and play, and system, which sets theirs."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace

import click

from assistant import Engine, Source, advice, human, questions
from assistant.bridge import Board, Seat, Vulnerability
from assistant.display import phrases
from assistant.questions import Answer
from tui.cli import records
from tui.cli.answering import answers
from tui.cli.arguments import TAKES_HANDS, json_option, layouts_option, seed_option, with_engine
from tui.cli.reporting import emit, say, show, warn
from tui.cli.sources import sources_argument
from tui.views.answers import words


def _advises(command: Callable[..., None]) -> Callable[..., None]:
    options = (
        click.option(
            "--system",
            metavar="NAME",
            callback=lambda _context, _, name: None if name is None else human.System.parse(name),
            help=f"One of {', '.join(human.System)}. By default, the record's, or else yours.",
        ),
        click.option(
            "--matchpoints/--imps", default=None, help="By default, the record's, or else IMPs."
        ),
        click.option(
            "--seconds",
            type=click.FloatRange(0, 86_400),
            metavar="N",
            default=2.0,
            show_default=True,
            help="How long it may think about each board. 0 leaves it to the model alone.",
        ),
        layouts_option,
        seed_option,
        json_option,
    )
    for option in reversed(options):
        command = option(command)
    return command


@click.command(context_settings=TAKES_HANDS)
@sources_argument
@click.option("--auction", help='For one hand: the calls before its turn, such as "1D 1S".')
@click.option("--dealer", metavar="SEAT", help="Who called first, which gives the hand its seat.")
@click.option(
    "--vulnerable",
    type=click.Choice(Vulnerability, case_sensitive=False),
    help="Which side is vulnerable. The hand is South's, unless you say otherwise.",
)
@_advises
@with_engine
async def bid(
    engine: Engine,
    sources: Sequence[Source],
    auction: str | None,
    dealer: str | None,
    vulnerable: Vulnerability | None,
    system: human.System | None,
    matchpoints: bool | None,
    seconds: float,
    layouts: int | None,
    seed: int,
    as_json: bool,
) -> None:
    """Advise the player who is next to call, on each board.

    \b
    kibitz bid T43.KJ87.AQT85.A --auction "1D 1S"
    kibitz bid problems.pbn --system acol --matchpoints
    """
    usual, first = system or human.usual_system(), Seat.parse(dealer) if dealer else None

    async def ask(board: Board) -> Answer:
        board, notes = questions.on_turn(board, auction, first, vulnerable, by_record=not system)
        for note in notes:
            warn(note)
        talk = engine.conversation(
            [board], seconds=seconds, layouts=layouts, seed=seed, system=usual
        )
        return await talk.ask(questions.NextCall(matchpoints))

    await _advise(engine, sources, ask, as_json)


@click.command(context_settings=TAKES_HANDS)
@sources_argument
@_advises
@with_engine
async def play(
    engine: Engine,
    sources: Sequence[Source],
    system: human.System | None,
    matchpoints: bool | None,
    seconds: float,
    layouts: int | None,
    seed: int,
    as_json: bool,
) -> None:
    """Advise on the next card of each board, from what its player can see.

    Declarer is given a plan too.

    \b
    kibitz play problems.pbn
    """
    usual = system or human.usual_system()

    async def ask(board: Board) -> Answer:
        if system:  # a card turns on what both sides bid, so the flag speaks for both
            board = replace(board, conventions=(None, None))
        talk = engine.conversation(
            [board], seconds=seconds, layouts=layouts, seed=seed, system=usual
        )
        return await talk.ask(questions.WhatToPlay(at_matchpoints=matchpoints))

    await _advise(engine, sources, ask, as_json)


async def _advise(
    engine: Engine,
    sources: Sequence[Source],
    ask: Callable[[Board], Awaitable[Answer]],
    as_json: bool,
) -> None:
    # One at a time, so that each board has the processor for all of its seconds.
    async for board, answer in answers(engine, sources, ask, at_once=1):
        if not as_json:
            show(*[phrases.title(board)] * bool(board.number), words(answer), "")
        elif isinstance(answer.result, advice.CallAdvice):
            emit(records.call(board, answer.result))
        elif isinstance(answer.result, advice.CardAdvice):
            emit(records.card(board, answer.result))


@click.command()
@click.argument("name", required=False)
def system(name: str | None) -> None:
    """Set the bidding system that you play, or show it.

    NAME is standard, 2/1, acol, precision or experts. The commands and the app then use it
    wherever a record declares none.

    \b
    kibitz system acol
    """
    if name is not None:
        human.set_usual_system(human.System.parse(name))
    say(f"You play {(human.usual_system() or human.System.STANDARD).label}.")
