"""Evidence against boards played, for a few pairs and the field behind them.

It names nobody, because a picture's address can be passed on: lines are numbered instead.
"""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from assistant.display.canvas import GREY, INK, RULE, WHITE, WIDTH, Canvas, Style

Spot: TypeAlias = tuple[int, float]
"""Boards and evidence."""
_Levels: TypeAlias = Collection[tuple[str, float]]

_HEIGHT = 640
_LEFT, _RIGHT, _TOP, _BOTTOM = 84, WIDTH - 70, 84, _HEIGHT - 110
_BADGE = 21
_FIELD = "#a9b6b0"
_COLOURS = ("#0b63a8", "#b8480a", "#6b3fa0", "#0a7355", "#a82a6e")


@dataclass(frozen=True, slots=True)
class _Axes:
    most_boards: int
    low: float
    high: float

    def __call__(self, boards: float, evidence: float) -> tuple[float, float]:
        height = (max(evidence, self.low) - self.low) / (self.high - self.low)
        across = boards / self.most_boards
        return _LEFT + (_RIGHT - _LEFT) * across, _BOTTOM - (_BOTTOM - _TOP) * height


def png_chart(courses: Sequence[Sequence[Spot]], field: Sequence[Spot], levels: _Levels) -> bytes:
    """Each course is a line, numbered from 1. `levels` are ruled across at their evidence."""
    spots = [*field, *(spot for course in courses for spot in course)]
    heights = [0.0, *(evidence for _, evidence in (*levels, *spots))]
    high = max(heights) * 1.08 + 0.5
    # How far below nothing a pair has sunk matters little, so that gets a third at most.
    axes = _Axes(max([10, *(n for n, _ in spots)]), max(min(heights) - 0.5, -high / 2), high)
    canvas = Canvas(WIDTH, _HEIGHT, WHITE)
    _frame(canvas, axes)
    for spot in field:
        canvas.dot(*axes(*spot), 6, _FIELD)
    for _, evidence in levels:
        y = round(axes(0, evidence)[1])
        for x in range(_LEFT, _RIGHT, 18):
            canvas.box((x, y - 1, 10, 3), GREY)
    lines = [[axes(0, 0), *(axes(*spot) for spot in course)] for course in courses]
    for number, line in reversed(list(enumerate(lines))):
        canvas.line(line, _COLOURS[number % len(_COLOURS)], 5)
    _name_levels(canvas, axes, levels)
    _number_lines(canvas, [line[-1] for line in lines])
    return canvas.png()


def _frame(canvas: Canvas, axes: _Axes) -> None:
    canvas.text(24, 38, "Evidence", Style(32, bold=True), 300)
    canvas.dot(WIDTH - 170, 39, 7, _FIELD)
    canvas.text(WIDTH - 152, 38, "the club", Style(26, GREY), 140)
    for evidence in _ticks(axes.low, axes.high):
        y = round(axes(0, evidence)[1])
        canvas.box((_LEFT, y - 1, _RIGHT - _LEFT, 2), RULE)
        canvas.text(_LEFT - 14, y, str(evidence), Style(26, GREY, align="right"), _LEFT - 16)
    under = Style(26, GREY, align="centre")
    for boards in _ticks(0, axes.most_boards):
        canvas.text(axes(boards, 0)[0], _BOTTOM + 34, f"{boards:,}", under, 130)
    canvas.text((_LEFT + _RIGHT) / 2, _BOTTOM + 78, "Boards played", under, 300)


def _name_levels(canvas: Canvas, axes: _Axes, levels: _Levels) -> None:
    """Side by side, where great evidence has squeezed their rules together."""
    style, right, above = Style(26, INK), 0.0, 0.0
    for name, evidence in sorted(levels, key=lambda level: -level[1]):
        y, width = axes(0, evidence)[1], style.width(name) + 16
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


def _ticks(low: float, high: float) -> range:
    """At most six round numbers."""
    steps = (unit * 10**power for power in range(12) for unit in (1, 2, 5))
    step = next(step for step in steps if (high - low) / step < 6)
    return range(math.ceil(low / step) * step, math.floor(high) + 1, step)
