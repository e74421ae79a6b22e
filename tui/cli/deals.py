"""The commands for players: boards, points, predict, solve and convert."""

from __future__ import annotations

from collections.abc import Awaitable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from assistant import Engine, IncompleteError, Source
from assistant.bridge import Board
from assistant.engine import FORMATS, SOLVER_SECONDS
from assistant.evaluation import DealPoints
from assistant.formats import jsonl
from assistant.solver import Solution
from tui.cli import records
from tui.cli.answering import answers, without_remarks
from tui.cli.arguments import TAKES_HANDS, json_option, sources_argument, with_engine
from tui.cli.reporting import emit, show, writing_to
from tui.views import analysis, deal

if TYPE_CHECKING:
    from assistant.analysis.prediction import Prediction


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
            click.echo(jsonl.encode(board))
        else:
            show(deal.record(board, await engine.points(board)), "")


@click.command(context_settings=TAKES_HANDS)
@sources_argument
@json_option
@with_engine
async def points(engine: Engine, sources: Sequence[Source], as_json: bool) -> None:
    """Count a hand, a partnership or a deal.

    \b
    kibitz points AKJ643.92.75.KQ3
    kibitz points AKJ643.92.75.KQ3 T97.A63.AQ4.AJ62
    """

    async def count(board: Board) -> DealPoints:
        if not board.deal.known:
            raise IncompleteError("This record gives no hands.")
        return await engine.points(board)

    async for board, counted in answers(engine, sources, count):
        if as_json:
            for record in records.points(board, counted):
                emit(record)
        else:
            title = [deal.heading(board)] if board.number else []
            show(*title, analysis.hands(counted), "", analysis.measures(counted), "")
            show(analysis.guidance(counted), deal.warnings(board), "")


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
    """Estimate the double-dummy tricks at once, from one hand to four.

    \b
    kibitz predict hands.pbn
    kibitz predict "N: AKJ643.92.75.KQ3 S: T97.A63.AQ4.AJ62"
    """

    def estimate(board: Board) -> Awaitable[Prediction]:
        return engine.predict(board, model=model)

    async for board, prediction in answers(engine, sources, estimate):
        if as_json:
            emit(records.prediction(board, prediction))
        else:
            show(deal.heading(board), analysis.predicted(prediction), deal.warnings(board), "")


@click.command(context_settings=TAKES_HANDS)
@sources_argument
@click.option(
    "--seconds",
    type=click.FloatRange(0, min_open=True),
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

    def work_out(board: Board) -> Awaitable[Solution]:
        return engine.solve(board, seconds=seconds)

    async for board, solution in answers(engine, sources, work_out):
        if as_json:
            emit(records.solution(board, solution))
        else:
            show(deal.heading(board), analysis.solved(solution, board), deal.warnings(board), "")


@click.command(context_settings=TAKES_HANDS)
@sources_argument
@click.option("--to", "format", type=click.Choice(FORMATS), help="By default, the output's ending.")
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    help="A file to write, instead of standard output.",
)
@with_engine
async def convert(
    engine: Engine, sources: Sequence[Source], format: str | None, output: Path | None
) -> None:
    """Write boards in another format.

    \b
    kibitz convert session.lin -o session.pbn
    kibitz convert hands.pbn --to link
    """
    format = format or (output.suffix[1:].lower() if output else None)
    if format not in FORMATS:
        raise click.UsageError(f"Say which format with --to: {', '.join(FORMATS)}.")
    pieces = without_remarks(engine.convert(*sources, format=format))
    with writing_to(output) as file:
        async for piece in pieces:
            file.write(piece.encode())


COMMANDS = [boards, points, predict, solve, convert]
