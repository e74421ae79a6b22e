"""The commands that go through boards: boards, predict and solve."""

from __future__ import annotations

from collections.abc import Awaitable, Sequence
from typing import TYPE_CHECKING

import click

from assistant import Engine, SolverTimeoutError, Source, formats
from assistant.bridge import Board
from assistant.display import phrases
from assistant.solver import SOLVER_SECONDS, Solution
from tui.cli import records
from tui.cli.answering import answers, without_remarks
from tui.cli.arguments import TAKES_HANDS, json_option, with_engine
from tui.cli.reporting import emit, show, warn
from tui.cli.sources import sources_argument
from tui.views import deal

if TYPE_CHECKING:
    from assistant.advice import Prediction

_PREDICTED_AT_ONCE = 2048  # so that one batch is read while another is with the net
_SOLVED_AT_ONCE = 256  # answers come in order, and no core should idle behind one slow deal


@click.command(context_settings=TAKES_HANDS)
@sources_argument
@json_option
@with_engine
async def boards(engine: Engine, sources: Sequence[Source], as_json: bool) -> None:
    """Show each board: hands, auction and result.

    \b
    kibitz boards session.lin
    kibitz boards records/ --json
    """
    async for board in without_remarks(engine.stream(*sources)):
        if as_json:
            click.echo(formats.encode(board))
        else:
            show(deal.record(board, await engine.points(board)), "")


@click.command(context_settings=TAKES_HANDS)
@sources_argument
@click.option(
    "--model",
    type=click.Choice(["elman", "paper"]),
    default="elman",
    help="The shipped net, or the published 52-26-1 one.",
)
@json_option
@with_engine
async def predict(engine: Engine, sources: Sequence[Source], model: str, as_json: bool) -> None:
    """Estimate the double-dummy tricks at once, from one hand to four, or in an ending.

    \b
    kibitz predict hands.pbn
    kibitz predict "N: AKJ643.92.75.KQ3 S: T97.A63.AQ4.AJ62"
    """

    def estimate(board: Board) -> Awaitable[Prediction]:
        return engine.predict(board, model=model)

    async for board, prediction in answers(engine, sources, estimate, at_once=_PREDICTED_AT_ONCE):
        if as_json:
            emit(records.prediction(board, prediction))
        else:
            show(deal.heading(board), deal.predicted(prediction), deal.warnings(board), "")


@click.command(context_settings=TAKES_HANDS)
@sources_argument
@click.option(
    "--seconds",
    type=click.FloatRange(0, min_open=True),
    metavar="N",
    default=SOLVER_SECONDS,
    show_default=True,
    help="The time limit for each deal.",
)
@json_option
@with_engine
async def solve(engine: Engine, sources: Sequence[Source], seconds: float, as_json: bool) -> None:
    """Work out the exact double-dummy tricks, and par.

    \b
    kibitz solve hands.pbn
    """

    async def work_out(board: Board) -> Solution | Prediction:
        try:
            return await engine.solve(board, seconds=seconds)
        except SolverTimeoutError as error:
            warn(f"{phrases.title(board)}: {error} The prediction is given instead.")
            return await engine.predict(board)

    async for board, found in answers(engine, sources, work_out, at_once=_SOLVED_AT_ONCE):
        if isinstance(found, Solution):
            record, table = records.solution(board, found), deal.solved(found, board)
        else:
            record, table = records.unsolved(board, found), deal.predicted(found)
        if as_json:
            emit(record)
        else:
            show(deal.heading(board), table, deal.warnings(board), "")
