"""Answers to questions. A simulation's chances are bars, whose doubtful ends shrink as it runs."""

from __future__ import annotations

import math
import re
from typing import TYPE_CHECKING

from rich.cells import cell_len
from rich.console import Group, RenderableType
from rich.text import Text

from assistant.questions import Answer, Table
from tui.app.appearance import Pen
from tui.views import answers

if TYPE_CHECKING:
    from assistant.advice import Estimate

_SHORTEST_BAR = 12
_FIGURE = 7  # columns for "68±3%"
_ERRORS = 2  # standard errors each way


def answer(pen: Pen, given: Answer, width: int) -> RenderableType:
    tables = (
        _bars(pen, table, width, final=given.final)
        if table.chances
        else answers.table(table, pen.ink.muted)
        for table in given.tables
    )
    spaced = (part for table in tables for part in (table, ""))
    gap = [""] * (width > 45 or not given.tables)
    return Group(Text(given.headline, "bold"), *gap, *spaced, *map(pen.muted, given.notes))


def width_of(given: Answer) -> int:
    """The columns that its widest table needs. Bars make do with what there is."""
    return max(
        (
            sum(
                2 + max(map(cell_len, cells))
                for cells in zip(each.columns, *each.rows, strict=True)
            )
            for each in given.tables
            if not each.chances
        ),
        default=0,
    )


def _bars(pen: Pen, table: Table, width: int, *, final: bool) -> RenderableType:
    label = max(len(row[0]) for row in table.rows) + 1
    figures = [
        [heading, *(re.sub(r"±[\d.]+", "", row[place]) for row in table.rows)]
        for place, heading in enumerate(table.columns)
    ][2:]
    widths = [max(map(len, column)) + 2 for column in figures]
    while width - label - _FIGURE - sum(widths) < _SHORTEST_BAR and len(figures) > 1:
        spare = -1 if figures[-1][0] == "MPs" else 0  # keep the one that ranks them by default
        del figures[spare], widths[spare]
    length = max(width - label - _FIGURE - sum(widths), 1)
    # In steps of a tenth, so that the scale holds still while the bars firm up.
    top = min(math.floor(10 * max(each.mean for each in table.chances) + 1.5) / 10, 1)
    lines = [pen.muted((" " * label + table.columns[1]).ljust(label + length + _FIGURE))]
    for row, chance in zip(table.rows, table.chances, strict=True):
        bar = _bar(pen, chance, length / top, final=final)
        bar.truncate(length, pad=True)
        figure = f"{100 * chance.mean:.0f}±{chance.error:.0%}".rjust(_FIGURE)
        lines.append(Text.assemble((row[0].ljust(label), "bold"), bar, figure))
    for column, room in zip(figures, widths, strict=True):
        for line, figure in zip(lines, column, strict=True):
            line.append(figure.rjust(room))
    return Group(*lines)


def _bar(pen: Pen, chance: Estimate, scale: float, *, final: bool) -> Text:
    """Thick for as far as is sure, then thin for as far as it may yet reach."""
    low, high = (round((chance.mean + way * _ERRORS * chance.error) * scale) for way in (-1, 1))
    sure = max(low, 0)
    return Text("■" * sure + "─" * (high - sure), pen.ink.primary if final else pen.ink.muted)
