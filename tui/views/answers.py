"""An answer to a question."""

from __future__ import annotations

from rich.console import Group, RenderableType
from rich.table import Column, Table

from assistant.questions import answer as doc
from tui.views.deal import suited


def words(answer: doc.Answer) -> RenderableType:
    """All of it but its board."""
    notes = (suited(note, "dim") for note in answer.notes)
    return Group(suited(answer.headline, "bold"), *map(_table, answer.tables), *notes)


def _table(table: doc.Table) -> Table:
    columns = (
        Column(
            suited(name), justify="right" if table.is_numeric(place) else "left", overflow="fold"
        )
        for place, name in enumerate(table.columns)
    )
    grid = Table(*columns, box=None, pad_edge=False)
    for row in table.rows:
        grid.add_row(*map(suited, row))
    return grid
