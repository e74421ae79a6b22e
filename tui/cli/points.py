"""`kibitz points`. Counting is instant, so this goes without an event loop and without Rich.

To load those two would take longer than all the rest.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import click

from assistant import Source, formats
from assistant.bridge import Board
from assistant.display import phrases, printable
from assistant.evaluation import DealPoints
from tui.cli import records
from tui.cli.arguments import TAKES_HANDS, json_option
from tui.cli.reporting import emit, warn
from tui.cli.sources import sources_argument
from tui.views import counts


@click.command(context_settings=TAKES_HANDS)
@sources_argument
@json_option
def points(sources: Sequence[Source], as_json: bool) -> None:
    """Count a hand, a partnership or a deal.

    \b
    kibitz points AKJ643.92.75.KQ3
    kibitz points AKJ643.92.75.KQ3 T97.A63.AQ4.AJ62
    """
    counted = None
    for reading in formats.read(sources):
        if not isinstance(reading, Board):
            warn(reading)
        elif not reading.deal.known:
            warn(f"{phrases.title(reading)}: This record gives no hands.")
        else:
            counted = DealPoints.of(reading.deal)
            if as_json:
                for record in records.points(reading, counted):
                    emit(record)
            else:
                click.echo("\n".join(_lines(reading, counted)))
    if counted is None:
        raise click.exceptions.Exit(1)


def _lines(board: Board, counted: DealPoints) -> Iterator[str]:
    if board.number:
        yield phrases.title(board)
    warnings = [f"Warning: {printable(text)}" for text in board.warnings]
    for part in counts.hands(counted), counts.measures(counted), phrases.guidance(counted):
        yield from (*part, "")
    if warnings:
        yield from (*warnings, "")
