"""A chart as a picture."""

from __future__ import annotations

import math

from assistant.display.canvas import GREY, INK, RULE, WHITE, WIDTH, Canvas, Style
from assistant.display.chart import Chart

_HEIGHT = 640
_LEFT, _RIGHT, _TOP, _BOTTOM = 84, WIDTH - 70, 84, _HEIGHT - 110
_BADGE = 21
_FIELD = "#a9b6b0"
_COLOURS = ("#0b63a8", "#b8480a", "#6b3fa0", "#0a7355", "#a82a6e")


def png_chart(chart: Chart) -> bytes:
    canvas = Canvas(WIDTH, _HEIGHT, WHITE)
    _frame(canvas, chart)
    for spot in chart.field:
        canvas.dot(*_place(chart, *spot[:2]), 6, _FIELD)
    for evidence in chart.levels.values():
        y = round(_place(chart, 0, evidence)[1])
        for x in range(_LEFT, _RIGHT, 18):
            canvas.box((x, y - 1, 10, 3), GREY)
    lines = [[_place(chart, *spot[:2]) for spot in course] for course in chart.courses]
    for number, line in reversed(list(enumerate(lines))):
        canvas.line(line, _COLOURS[number % len(_COLOURS)], 5)
    _name_levels(canvas, chart)
    _number_lines(canvas, [line[-1] for line in lines])
    return canvas.png()


def _place(chart: Chart, boards: float, evidence: float) -> tuple[float, float]:
    x = _LEFT + (_RIGHT - _LEFT) * chart.across(boards)
    return x, _TOP + (_BOTTOM - _TOP) * chart.down(evidence)


def _frame(canvas: Canvas, chart: Chart) -> None:
    canvas.text(24, 38, "Evidence", Style(32, bold=True), 300)
    canvas.dot(WIDTH - 170, 39, 7, _FIELD)
    canvas.text(WIDTH - 152, 38, "the club", Style(26, GREY), 140)
    for evidence in chart.evidence:
        y = round(_place(chart, 0, evidence)[1])
        canvas.box((_LEFT, y - 1, _RIGHT - _LEFT, 2), RULE)
        canvas.text(_LEFT - 14, y, str(evidence), Style(26, GREY, align="right"), _LEFT - 16)
    under = Style(26, GREY, align="centre")
    for boards in chart.boards:
        canvas.text(_place(chart, boards, 0)[0], _BOTTOM + 34, f"{boards:,}", under, 130)
    canvas.text((_LEFT + _RIGHT) / 2, _BOTTOM + 78, "Boards played", under, 300)


def _name_levels(canvas: Canvas, chart: Chart) -> None:
    """Side by side, where great evidence has squeezed their rules together."""
    style, right, above = Style(26, INK), 0.0, 0.0
    for name, evidence in sorted(chart.levels.items(), key=lambda level: -level[1]):
        y, width = _place(chart, 0, evidence)[1], style.width(name) + 16
        x = 8 + (right if y - above < 34 else _LEFT)
        canvas.box((round(x), round(y) - 16, round(width), 32), RULE, 8)
        canvas.text(x + 8, y, name, style, width)
        right, above = x + width, y


def _number_lines(canvas: Canvas, ends: list[tuple[float, float]]) -> None:
    placed: list[tuple[float, float]] = []
    for number, (x, y) in enumerate(ends):
        while any(math.dist((x, y), other) < 2 * _BADGE for other in placed):
            y += 4
        placed.append((x, y))
        canvas.dot(x, y, _BADGE, _COLOURS[number % len(_COLOURS)])
        canvas.text(x, y, str(number + 1), Style(27, WHITE, True, "centre"), 2 * _BADGE)
