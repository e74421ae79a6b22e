"""What the screen says of pairs and players. It asks for a human review; it proves nothing."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

LEAD = "lead"
"""The opening-lead detector's name."""

FEWEST_DECISIONS = 20
WATCH_ODDS = 100
REVIEW_ODDS = 10_000

CAUTION = (
    "A level asks for a human look at the boards. It never shows that anyone cheated, "
    "and normal clears nobody."
)


class Level(StrEnum):
    """An honest pair ever reaches `WATCH` with chance at most 1 in `WATCH_ODDS`, however often
    it is looked at, and `REVIEW` at most 1 in `REVIEW_ODDS`."""

    TOO_FEW = "too-few"
    NORMAL = "normal"
    WATCH = "watch"
    REVIEW = "review"

    @classmethod
    def of(cls, decisions: int, evidence: float) -> Level:
        if decisions < FEWEST_DECISIONS:
            return cls.TOO_FEW
        if evidence >= math.log10(REVIEW_ODDS):
            return cls.REVIEW
        return cls.WATCH if evidence >= math.log10(WATCH_ODDS) else cls.NORMAL

    @property
    def flagged(self) -> bool:
        return self in (Level.WATCH, Level.REVIEW)


@dataclass(frozen=True, slots=True)
class Finding:
    """One detector's view of one pair or player."""

    decisions: int
    observed: float
    """Decisions that suited partner's cards best. A tie counts in part."""
    expected: float
    """As many as the field would have had."""
    z: float
    """The lean towards partner's cards, in standard deviations above the field's."""
    evidence: float
    """log10 of the e-value."""


@dataclass(frozen=True, slots=True)
class Standing:
    """A pair, or one player over all partners."""

    players: tuple[str, ...]
    boards: int
    level: Level
    evidence: float
    """log10 of the detectors' mean e-value; higher is more suspicious."""
    detectors: Mapping[str, Finding]

    @property
    def shown_evidence(self) -> str:
        """For people, who would read too much into the figure of a few boards."""
        return "–" if self.level is Level.TOO_FEW else f"{self.evidence:z.1f}"

    @classmethod
    def of(cls, players: tuple[str, ...], boards: int, findings: Mapping[str, Finding]) -> Standing:
        exponents = [finding.evidence for finding in findings.values()] or [0.0]
        top = max(exponents)
        evidence = top + math.log10(sum(10 ** (e - top) for e in exponents) / len(exponents))
        decisions = sum(finding.decisions for finding in findings.values())
        return cls(players, boards, Level.of(decisions, evidence), evidence, findings)


@dataclass(frozen=True, slots=True)
class Suspects:
    """Every pair, or every player, of a club: most suspicious first."""

    standings: tuple[Standing, ...]

    @property
    def flagged(self) -> tuple[Standing, ...]:
        return tuple(standing for standing in self.standings if standing.level.flagged)

    @property
    def for_people(self) -> tuple[Standing, ...]:
        """With `too-few` last, so that a handful of lucky leads puts nobody among the flagged."""
        return tuple(sorted(self.standings, key=lambda standing: standing.level is Level.TOO_FEW))

    @property
    def screened(self) -> int:
        """How many have enough boards for a level."""
        return sum(standing.level is not Level.TOO_FEW for standing in self.standings)

    @property
    def by_chance(self) -> str:
        """How many would be flagged if all were honest, as a sentence to show beside any list."""
        if not self.screened:
            return f"Nobody has the {FEWEST_DECISIONS} opening leads that a level needs."
        return (
            f"Of {self.screened:,} with enough boards, chance alone would on average put at most "
            f"{_rough(self.screened / WATCH_ODDS)} at watch or above and "
            f"{_rough(self.screened / REVIEW_ODDS)} at review."
        )


def _rough(number: float) -> str:
    return f"{number:,.0f}" if number >= 10 else f"{number:.2g}"
