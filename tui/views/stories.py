"""One board of a club, argued in bridge."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from assistant.bridge import Board, Side
from assistant.display import phrases, printable
from tui.views.suits import suited

if TYPE_CHECKING:
    from assistant.club import Story

_MOST_TABLES = 20


def story(told: Story) -> RenderableType:
    """All of it but the board."""
    return Group(*_parts(told))


def _parts(told: Story) -> Iterator[RenderableType]:
    exhibit = told.exhibit
    yield Text.assemble(
        (exhibit.id, "cyan"), " ", printable(" & ".join(told.players)), exhibit.status
    )
    for section in told.sections():
        yield Text(section.title, "bold")
        yield Padding(Group(*map(suited, section.lines)), (0, 0, 1, 2), expand=False)
    if told.others:
        yield Padding(_tables(told.others), (0, 0, 1, 2), expand=False)


def _tables(boards: tuple[Board, ...]) -> Table:
    rest = len(boards) - _MOST_TABLES
    table = Table(
        "NS",
        "EW",
        "Result",
        "Lead",
        Column("NS score", justify="right"),
        box=None,
        pad_edge=False,
        caption=f"And {rest} more." if rest > 0 else None,
    )
    for board in boards[:_MOST_TABLES]:
        pairs = (
            filter(None, (phrases.player(board, seat) for seat in side.seats)) for side in Side
        )
        table.add_row(
            *(Text(" & ".join(pair)) for pair in pairs),
            suited(phrases.contract(board)),
            suited(board.play[0].symbol if board.play else ""),
            "" if board.score_ns is None else f"{board.score_ns:+}",
        )
    return table
