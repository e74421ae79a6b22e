"""How well a pair or player plays. It stands beside the evidence, and is no part of it."""

from __future__ import annotations

from dataclasses import dataclass

from assistant.display.text import count

NOT_EVIDENCE = "Good results are not evidence: the levels take no account of them."


@dataclass(frozen=True, slots=True)
class Average:
    """A figure for each board."""

    boards: int
    mean: float
    error: float
    """One standard error."""


@dataclass(frozen=True, slots=True)
class Errors:
    """Tricks a board given away, double dummy."""

    own: Average
    opponents: Average | None
    """By their opponents when in the same role, for as many players."""


@dataclass(frozen=True, slots=True)
class Skill:
    """Each part is `None` until there are boards enough to say."""

    imps: Average | None
    """Against the other tables that played the same deals."""
    matchpoints: Average | None
    """The same, from 0 to 100."""
    declaring: Errors | None
    defending: Errors | None

    def sentences(self) -> list[str]:
        lines = []
        if self.imps and self.matchpoints:
            lines.append(
                f"Against the other tables: {self.imps.mean:+z.2f} ± {self.imps.error:.2f} IMPs "
                f"a board, or {self.matchpoints.mean:.0f}% ± {self.matchpoints.error:.0f} at "
                f"matchpoints, over {count(self.imps.boards, 'board')}."
            )
        for role, errors in (("As declarer", self.declaring), ("In defence", self.defending)):
            if errors:
                own, others = errors.own, errors.opponents
                lines.append(
                    f"{role}: {own.mean:.2f} ± {own.error:.2f} tricks a board given away, double "
                    f"dummy, over {count(own.boards, 'board')}"
                    + (f"; opponents, {others.mean:.2f} ± {others.error:.2f}." if others else ".")
                )
        return [*lines, NOT_EVIDENCE] if lines else ["Too few results to estimate skill."]
