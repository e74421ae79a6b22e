"""What importing records gives."""

from __future__ import annotations

import datetime
from collections.abc import Mapping
from dataclasses import dataclass

from assistant.collusion.eligibility import Unfit
from assistant.text import count


@dataclass(frozen=True, slots=True)
class ImportProgress:
    boards: int
    """Read so far."""
    share: float | None
    """Of the input, from 0 to 1; `None` when its size is unknown."""


@dataclass(frozen=True, slots=True)
class ImportSummary:
    new: int
    updated: int
    """Known boards that came fuller, or with a corrected result."""
    known: int
    skipped: int
    """Boards, or rests of files, that could not be read."""
    unfit: Mapping[Unfit, int]
    """Boards that were stored but are not evidence, commonest reason first."""

    @property
    def boards(self) -> int:
        return self.new + self.updated + self.known

    @property
    def evidence(self) -> int:
        return self.boards - sum(self.unfit.values())

    def sentences(self) -> list[str]:
        """The summary in plain words. It holds no names and no suspicion."""
        lines = [
            f"Read {count(self.boards, 'board')}: {self.new:,} new, "
            f"{self.updated:,} updated, {self.known:,} already known."
        ]
        if self.skipped:
            lines.append(f"Could not be read: {self.skipped:,}.")
        lines.append(f"Can serve as evidence: {self.evidence:,}.")
        lines += [f"Not evidence, {reason}: {n:,}." for reason, n in self.unfit.items()]
        return lines


@dataclass(frozen=True, slots=True)
class Import:
    """One entry in a club's list of imports."""

    number: int
    source: str
    imported_at: datetime.datetime
    boards: int
    finished: bool
