"""`kibitz suit`."""

from __future__ import annotations

import click

from assistant import Engine, advice, questions
from tui.cli.arguments import TAKES_HANDS, json_option, refuse_options, with_engine
from tui.cli.reporting import emit, show
from tui.views import answers


@click.command(context_settings=TAKES_HANDS)
@click.argument("north")
@click.argument("south")
@click.option("--tricks", type=int, metavar="N", help="Put first the line for so many.")
@click.option(
    "--vacant",
    type=(int, int),
    default=(13, 13),
    metavar="WEST EAST",
    help="Each defender's vacant places: 13 less the cards known in other suits.",
)
@json_option
@with_engine
async def suit(
    engine: Engine,
    north: str,
    south: str,
    tricks: int | None,
    vacant: tuple[int, int],
    as_json: bool,
) -> None:
    """Find the best line in one suit for each number of tricks, with its exact chance.

    Write x for a small card, and - for a void. West plays before North.

    \b
    kibitz suit AJT 432
    kibitz suit AJ10xx xxx --tricks 3
    kibitz suit AKJxx xxxx --vacant 12 8
    """
    refuse_options([north, south])
    query = questions.SuitCombination(north, south, tricks, vacant=vacant)
    answer = await engine.conversation().ask(query)
    if as_json:
        assert isinstance(answer.result, advice.SuitPlay)
        for target in answer.result.targets:
            emit({"tricks": target.tricks, "chance": target.chance, "line": str(target.line)})
    else:
        show(answers.words(answer))
