"""Where things go on a chart of evidence against boards played. The template draws them."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

from assistant.club.results import Point

_LEAST_RANGE = (-2, 5)
"""Always in view: the two thresholds, and where honest pairs lie."""


@dataclass(frozen=True)
class Chart:
    courses: Sequence[Sequence[Point]]
    field: Sequence[tuple[int, float]]
    boards: Sequence[int]
    evidence: Sequence[int]
    """The two axes' ticks, the first and last of which are their ends."""

    left, right, top, bottom = 44, 676, 12, 232

    @classmethod
    def of(cls, courses: Sequence[Sequence[Point]], field: Sequence[tuple[int, float]]) -> Chart:
        """Pairs with far more boards are left off, or they would squash the courses."""
        points = [point for course in courses for point in course]
        longest = max((point.boards for point in points), default=1)
        widest = max([longest, *(boards for boards, _ in field if boards <= 2 * longest)])
        boards = _ticks(0, max(widest * 1.02, 5))
        shown = [dot for dot in field if dot[0] <= boards[-1]]
        heights = [*_LEAST_RANGE, *(p.evidence for p in points), *(height for _, height in shown)]
        return cls(courses, shown, boards, _ticks(min(heights), max(heights)))

    def x(self, boards: float) -> float:
        return round(self.left + (self.right - self.left) * boards / self.boards[-1], 1)

    def y(self, evidence: float) -> float:
        share = (evidence - self.evidence[0]) / (self.evidence[-1] - self.evidence[0])
        return round(self.bottom - (self.bottom - self.top) * share, 1)

    def line(self, course: Sequence[Point]) -> str:
        corners = [(0, 0.0), *((point.boards, point.evidence) for point in course)]
        return " ".join(f"{self.x(boards)},{self.y(evidence)}" for boards, evidence in corners)

    def date_at(self, boards: int) -> str:
        """When a lone course reached so many boards."""
        course = self.courses[0] if len(self.courses) == 1 else ()
        if not course or course[0].date == course[-1].date:
            return ""
        return next((str(point.date) for point in course if point.boards >= boards), "")


def _ticks(low: float, high: float) -> list[int]:
    """About six round numbers, from at or below `low` to at or above `high`."""
    rough = (high - low) / 7
    decade = 10 ** max(0, math.floor(math.log10(rough)))
    step = next(decade * multiple for multiple in (1, 2, 5, 10) if decade * multiple >= rough)
    return [step * n for n in range(math.floor(low / step), math.ceil(high / step) + 1)]
