"""An answer to a question."""

from __future__ import annotations

from rich.console import Group, RenderableType
from rich.table import Column, Table

from assistant import questions
from tui.views.suits import suited


def words(answer: questions.Answer) -> RenderableType:
    """All of it but its board."""
    notes = (suited(note, "dim") for note in answer.notes)
    return Group(suited(answer.headline, "bold"), *map(table, answer.tables), *notes)


def table(given: questions.Table, heading: str = "bold") -> Table:
    columns = (
        Column(
            suited(name), justify="right" if given.is_numeric(place) else "left", overflow="fold"
        )
        for place, name in enumerate(given.columns)
    )
    grid = Table(*columns, box=None, pad_edge=False, header_style=heading)
    for row in given.rows:
        grid.add_row(*map(suited, row))
    return grid
