"""What a partnership's points suggest that it bid."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum


class Zone(StrEnum):
    PART_SCORE = "part-score"
    GAME = "game"
    SMALL_SLAM = "small slam"
    GRAND_SLAM = "grand slam"


@dataclass(frozen=True, slots=True)
class Targets:
    """Combined points that reach each zone on high cards alone."""

    game: int
    small_slam: int
    grand_slam: int

    def zone(self, points: float) -> Zone:
        if points >= self.grand_slam:
            return Zone.GRAND_SLAM
        if points >= self.small_slam:
            return Zone.SMALL_SLAM
        return Zone.GAME if points >= self.game else Zone.PART_SCORE

    def from_partner(self, points: float) -> Targets:
        """What partner must add to a hand of so many points."""
        targets = (self.game, self.small_slam, self.grand_slam)
        return Targets(*(max(0, target - int(points)) for target in targets))


WORK_TARGETS = Targets(game=26, small_slam=33, grand_slam=37)
# 52 for slam is the Vienna count's own figure. The others are Work's, scaled from a deck of
# 40 points to one of 64.
BAMBERGER_TARGETS = Targets(game=42, small_slam=52, grand_slam=59)
