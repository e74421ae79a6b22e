"""Tables as a picture, for those that are too wide for a phone's fixed-width text."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from assistant.diagrams.canvas import FELT, INK, WHITE, WIDTH, Canvas, Style, can_draw

_MARGIN, _GUTTER, _ROW = 20, 30, 52
_LARGEST, _SMALLEST = 32, 25
_STRIPE = "#eef3f0"


class Table(Protocol):
    @property
    def columns(self) -> Sequence[str]: ...
    @property
    def rows(self) -> Sequence[Sequence[str]]: ...
    def is_numeric(self, column: int) -> bool: ...


def png_tables(tables: Sequence[Table]) -> bytes | None:
    """One under another, with the widest cells cut short. `None` if the font lacks a letter."""
    letters = {letter for table in tables for row in table.rows for letter in "".join(row)}
    if not all(map(can_draw, letters)):
        return None
    canvas, top = Canvas(WIDTH, _ROW * sum(len(table.rows) + 1 for table in tables), WHITE), 0
    for table in tables:
        size, widths = _measured(table)
        for number, row in enumerate((table.columns, *table.rows)):
            canvas.box((0, top, WIDTH, _ROW), FELT if not number else (_STRIPE, WHITE)[number % 2])
            style, left = Style(size, INK if number else WHITE), float(_MARGIN)
            for column, (cell, width) in enumerate(zip(row, widths, strict=True)):
                if table.is_numeric(column):
                    canvas.text(
                        left + width, top + _ROW / 2, cell, replace(style, align="right"), width
                    )
                else:
                    canvas.text(left, top + _ROW / 2, cell, style, width)
                left += width + (WIDTH - 2 * _MARGIN - sum(widths)) / max(len(widths) - 1, 1)
            top += _ROW
    return canvas.png()


def _measured(table: Table) -> tuple[int, list[float]]:
    """The largest type at which the columns fit, and their widths."""
    room = WIDTH - 2 * _MARGIN - _GUTTER * (len(table.columns) - 1)
    columns = list(zip(table.columns, *table.rows, strict=True))
    for size in range(_LARGEST, _SMALLEST - 1, -1):
        widths = [max(Style(size).width(cell[:60]) for cell in column) + 1 for column in columns]
        if sum(widths) <= room:
            return size, widths
    widest = max(widths)
    while sum(min(width, widest) for width in widths) > room:
        widest -= 4
    return _SMALLEST, [min(width, widest) for width in widths]
