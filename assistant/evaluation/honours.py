"""Point counts that give each honour a fixed value."""

from __future__ import annotations

from dataclasses import dataclass

from assistant.bridge import SUITS, Hand


@dataclass(frozen=True, slots=True)
class HonourCount:
    """Values of the ace, king, queen, jack and ten. Call it with a hand to count that hand."""

    values: tuple[float, float, float, float, float]

    def of_holding(self, holding: str) -> float:
        honours = zip("AKQJT", self.values, strict=True)
        return sum(value for rank, value in honours if rank in holding)

    def __call__(self, hand: Hand) -> float:
        return round(sum(self.of_holding(hand.holding(suit)) for suit in SUITS), 2)


work = HonourCount((4, 3, 2, 1, 0))
bamberger = HonourCount((7, 5, 3, 1, 0))
four_aces = HonourCount((3, 2, 1, 0.5, 0))
bum_rap = HonourCount((4.5, 3, 1.5, 0.75, 0.25))
fifths = HonourCount((4, 2.8, 1.8, 1, 0.4))
controls = HonourCount((2, 1, 0, 0, 0))
