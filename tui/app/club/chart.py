"""Evidence as the boards came in, against the levels and the rest of the club."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence

from rich.text import Text
from textual.geometry import Size

from assistant import Level
from assistant.club import LEVELS_START, Dossier, Point
from tui.app.appearance import Pen

LEGEND = "━ them  • others  ░ most"
_MARGIN = 7
_LOWEST = -2.0  # less says no more, and would flatten the rest


def chart(pen: Pen, dossier: Dossier, room: Size) -> Text:
    """Boards run across, and evidence up. Others who have played more are at the right edge."""
    if dossier.standing.level is Level.TOO_FEW:  # a line would invite reading much into a few
        return pen.muted(" Too few boards so far.")
    course, field = dossier.course, dossier.field.points
    width, height = room.width - _MARGIN, room.height - 1
    if not course or width < 8 or height < 4:
        return Text()
    heights = [point.evidence for point in course] + [evidence for _, evidence in field]
    low, high = max(min(0, *heights), _LOWEST), max(5, *heights)
    longest = max([course[-1].boards, *(min(boards, 2 * course[-1].boards) for boards, _ in field)])

    def row(evidence: float) -> int:
        return round((high - max(evidence, low)) / (high - low) * (height - 1))

    def column(boards: int) -> int:
        return round(min(boards / max(longest, 1), 1) * (width - 1))

    cells = [[(" ", "")] * width for _ in range(height)]
    labels = {0: f"{high:.0f}", row(0): "0"}
    if others := sorted(evidence for _, evidence in field):
        outer = len(others) // 20
        for y in range(row(others[-1 - outer]), row(others[outer]) + 1):
            cells[y] = [("░", pen.ink.rule)] * width
    for level, evidence in LEVELS_START.items():
        if cells[row(evidence)][0][0] == " ":
            cells[row(evidence)] = [("╌", pen.ink.rule)] * width
        labels[row(evidence)] = level
    for boards, evidence in field:
        cells[row(evidence)][column(boards)] = ("•", pen.ink.text)
    before = row(0)
    for x in range(last := column(course[-1].boards) + 1):
        now = row(_evidence_at(course, course[-1].boards * (x + 1) / last))
        for y, stroke in _strokes(before, now).items():
            cells[y][x] = (stroke, pen.ink.accent)
        before = now
    lines = [
        Text.assemble(
            pen.muted(f"{labels.get(y, ''):>{_MARGIN - 1}}"),
            ("┤" if y in labels else "│", pen.ink.rule),
            *cells[y],
        )
        for y in range(height)
    ]
    start, end = f"{' ' * _MARGIN}{course[0].date}", f"{longest:,} boards"
    lines.append(pen.muted(start + end.rjust(room.width - len(start))))
    return Text("\n", no_wrap=True, overflow="crop").join(lines)


def _evidence_at(course: Sequence[Point], boards: float) -> float:
    """On the straight line between the points either side."""
    place = min(bisect_left(course, boards, key=lambda point: point.boards), len(course) - 1)
    after = course[place]
    start, base = (course[place - 1].boards, course[place - 1].evidence) if place else (0, 0.0)
    return base + (after.evidence - base) * (boards - start) / max(after.boards - start, 1)


def _strokes(before: int, now: int) -> dict[int, str]:
    """One column of a line that comes in on one row and leaves on another."""
    if before == now:
        return {now: "━"}
    upright = dict.fromkeys(range(min(before, now), max(before, now)), "┃")
    return upright | ({before: "┛", now: "┏"} if now < before else {before: "┓", now: "┗"})
