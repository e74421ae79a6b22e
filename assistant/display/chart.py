"""Where things go on a chart of evidence against boards played.

A page, a picture and a terminal all paint this one layout. It names nobody: lines are numbered.
"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

_LEAST_RANGE = (-2, 5)
"""Always in view: the levels, and where honest pairs lie."""


class Spot(NamedTuple):
    boards: int
    evidence: float
    date: str = ""


@dataclass(frozen=True)
class Chart:
    courses: Sequence[Sequence[Spot]]
    """A line for each pair, from no boards and no evidence."""
    field: Sequence[Spot]
    levels: Mapping[str, float]
    boards: Sequence[int]
    evidence: Sequence[int]
    """The two axes' ticks, the first and last of which are their ends."""

    @classmethod
    def of(
        cls,
        courses: Sequence[Sequence[Spot]],
        field: Sequence[tuple[int, float]],
        levels: Mapping[str, float],
    ) -> Chart:
        """Pairs with far more boards are left off, or they would squash the courses."""
        spots = [spot for course in courses for spot in course]
        longest = max((spot[0] for spot in spots or field), default=1)
        widest = max([longest, *(boards for boards, _ in field if boards <= 2 * longest)])
        boards = _ticks(0, max(widest * 1.02, 5))
        shown = [Spot(*dot) for dot in field if dot[0] <= boards[-1]]
        heights = [*_LEAST_RANGE, *(spot.evidence for spot in spots + shown)]
        # How far below nothing a pair has sunk matters little, so that gets a third at most.
        evidence = _ticks(max(min(heights), -max(heights) / 2), max(heights))
        return cls([[Spot(0, 0), *course] for course in courses], shown, levels, boards, evidence)

    def across(self, boards: float) -> float:
        """From 0 at the left to 1 at the right."""
        return boards / self.boards[-1]

    def down(self, evidence: float) -> float:
        """From 0 at the top to 1 at the bottom."""
        return min((self.evidence[-1] - evidence) / (self.evidence[-1] - self.evidence[0]), 1)

    def date_at(self, boards: int) -> str:
        """When a lone course reached so many boards."""
        course = self.courses[0][1:] if len(self.courses) == 1 else ()
        if not course or course[0].date == course[-1].date:
            return ""
        return next((spot.date for spot in course if spot.boards >= boards), "")


def _ticks(low: float, high: float) -> list[int]:
    """About six round numbers, from at or below `low` to at or above `high`."""
    rough = (high - low) / 7
    decade = 10 ** max(0, math.floor(math.log10(rough)))
    step = next(decade * multiple for multiple in (1, 2, 5, 10) if decade * multiple >= rough)
    return [step * n for n in range(math.floor(low / step), math.ceil(high / step) + 1)]
