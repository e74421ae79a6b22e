"""Tables as a picture, for those that are too wide for a phone's fixed-width text."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from assistant.display.canvas import FELT, INK, WHITE, WIDTH, Canvas, Style, can_draw

_MARGIN, _GUTTER, _ROW, _TALL_ROW, _LINE = 20, 30, 52, 72, 29
_LARGEST, _SMALLEST = 32, 25
_STRIPE = "#eef3f0"


class Table(Protocol):
    @property
    def columns(self) -> Sequence[str]: ...
    @property
    def rows(self) -> Sequence[Sequence[str]]: ...
    def is_numeric(self, column: int) -> bool: ...


def png_tables(tables: Sequence[Table]) -> bytes | None:
    """One under another, with the widest cells on two lines. `None` if the font lacks a letter."""
    letters = {letter for table in tables for row in table.rows for letter in "".join(row)}
    if not all(map(can_draw, letters)):
        return None
    measured = [(table, *_measured(table)) for table in tables]
    heights = [_TALL_ROW if size == _SMALLEST else _ROW for _, size, _ in measured]
    total = sum(
        _ROW + height * len(each.rows) for each, height in zip(tables, heights, strict=True)
    )
    canvas, top = Canvas(WIDTH, total, WHITE), 0
    for (table, size, widths), row_height in zip(measured, heights, strict=True):
        gap = (WIDTH - 2 * _MARGIN - sum(widths)) / max(len(widths) - 1, 1)
        for number, row in enumerate((table.columns, *table.rows)):
            height, left = row_height if number else _ROW, float(_MARGIN)
            canvas.box((0, top, WIDTH, height), (WHITE, _STRIPE)[number % 2] if number else FELT)
            for column, (cell, width) in enumerate(zip(row, widths, strict=True)):
                style, x = Style(size, INK if number else WHITE), left
                if table.is_numeric(column):
                    style, x = replace(style, align="right"), left + width
                lines = _halves(cell) if number and style.width(cell[:60]) > width else [cell]
                for place, line in enumerate(lines):
                    y = top + height / 2 + _LINE * (place - (len(lines) - 1) / 2)
                    canvas.text(x, y, line, style, width)
                left += width + gap
            top += height
    return canvas.png()


def _halves(cell: str) -> list[str]:
    """A pair's two names, or else two lines of about one length."""
    spaces = [place for place, letter in enumerate(cell[:60]) if letter == " "]
    middle = min(spaces, key=lambda place: abs(place - len(cell) / 2), default=0)
    cut = cell.index(" & ") + 2 if " & " in cell else middle
    return [cell[:cut], cell[cut + 1 :]] if cut else [cell]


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
