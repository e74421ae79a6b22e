"""Evidence as the boards came in, against the levels and the rest of the club."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence

from rich.text import Text
from textual.geometry import Size

from assistant import Level
from assistant.club import Dossier
from assistant.display import Spot
from tui.app.appearance import Pen

LEGEND = "━ them  • others  ░ most"
_MARGIN = 7


def chart(pen: Pen, dossier: Dossier, room: Size) -> Text:
    """Boards run across, and evidence up."""
    if dossier.standing.level is Level.TOO_FEW:  # a line would invite reading much into a few
        return pen.muted(" Too few boards so far.")
    width, height = room.width - _MARGIN, room.height - 1
    if not dossier.course or width < 8 or height < 4:
        return Text()
    layout = dossier.chart
    [course] = layout.courses

    def row(evidence: float) -> int:
        return round(layout.down(evidence) * (height - 1))

    def column(boards: int) -> int:
        return round(layout.across(boards) * (width - 1))

    cells = [[(" ", "")] * width for _ in range(height)]
    labels = {0: str(layout.evidence[-1]), row(0): "0"}
    if others := sorted(evidence for _, evidence in dossier.field.points):
        outer = len(others) // 20
        for y in range(max(row(others[-1 - outer]), 0), row(others[outer]) + 1):
            cells[y] = [("░", pen.ink.rule)] * width
    for level, evidence in layout.levels.items():
        if cells[row(evidence)][0][0] == " ":
            cells[row(evidence)] = [("╌", pen.ink.rule)] * width
        labels[row(evidence)] = level
    for spot in layout.field:
        cells[row(spot.evidence)][column(spot.boards)] = ("•", pen.ink.text)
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
    start, end = f"{' ' * _MARGIN}{course[1].date}", f"{layout.boards[-1]:,} boards"
    lines.append(pen.muted(start + end.rjust(room.width - len(start))))
    return Text("\n", no_wrap=True, overflow="crop").join(lines)


def _evidence_at(course: Sequence[Spot], boards: float) -> float:
    """On the straight line between the points either side."""
    place = bisect_left(course, boards, 1, len(course) - 1, key=lambda spot: spot.boards)
    (start, base, _), after = course[place - 1], course[place]
    return base + (after.evidence - base) * (boards - start) / max(after.boards - start, 1)


def _strokes(before: int, now: int) -> dict[int, str]:
    """One column of a line that comes in on one row and leaves on another."""
    if before == now:
        return {now: "━"}
    upright = dict.fromkeys(range(min(before, now), max(before, now)), "┃")
    return upright | ({before: "┛", now: "┏"} if now < before else {before: "┓", now: "┗"})
