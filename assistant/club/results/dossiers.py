"""All that a club knows of one pair or player. Only those who may see suspicion may see it."""

from __future__ import annotations

import datetime
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from assistant.bridge import Board, Seat
from assistant.club.results.cases import BlindReview
from assistant.collusion.deep_look.results import Look, Signals
from assistant.collusion.reports import Agreements, Decision, Detector, Level, Standing
from assistant.collusion.skill import Skill
from assistant.display.text import count
from assistant.errors import UnreadableError


@dataclass(frozen=True, slots=True)
class Selection:
    """Some of a club's boards. It is chosen after seeing them, so it never raises a level."""

    since: datetime.date | None = None
    until: datetime.date | None = None
    """Both dates are included."""
    event: str | None = None
    """Part of an event's title, in any letter case."""

    def __post_init__(self) -> None:
        if self.since and self.until and self.since > self.until:
            raise UnreadableError(f"The first date, {self.since}, is after the last, {self.until}.")

    def __bool__(self) -> bool:
        return bool(self.since or self.until or self.event)

    def __str__(self) -> str:
        parts = [
            f"from {self.since}" if self.since else "",
            f"until {self.until}" if self.until else "",
            self.event and f'in events with "{self.event}" in their title',
        ]
        return " ".join(["boards", *filter(None, parts)]) if self else "all boards"


EVERYTHING = Selection()


@dataclass(frozen=True, slots=True)
class Point:
    """The evidence as it stood after so many boards, taken in order of date."""

    date: datetime.date
    boards: int
    evidence: float
    detectors: Mapping[Detector, float]


@dataclass(frozen=True, slots=True)
class Field:
    """The club's other pairs, or other players, that have a level. It names nobody."""

    size: int
    higher: int
    """How many of them have more evidence."""
    points: tuple[tuple[int, float], ...]
    """Boards and evidence, to plot behind a course. A large field is thinned evenly."""
    rates: Mapping[Detector, tuple[float, float]]
    """The shares of all their decisions that were hits, and that were expected to be."""


class Verdict(StrEnum):
    """What people decided. It changes no figure."""

    CLEARED = "cleared"
    MONITOR = "monitor"
    REFERRED = "referred"
    UPHELD = "upheld"


@dataclass(frozen=True, slots=True)
class Note:
    date: datetime.date
    verdict: Verdict
    text: str
    boards: int
    """How many had been played by then."""

    def __str__(self) -> str:
        said = f": {self.text}" if self.text else ""
        return f"{self.date}, after {self.boards:,} boards, {self.verdict}{said}"


@dataclass(frozen=True, slots=True)
class Dismissal:
    board: str
    """As `Exhibit.id`."""
    date: datetime.date
    reason: str


@dataclass(frozen=True, slots=True)
class Exhibit:
    """One of their boards, with each call and card of theirs that the screen weighed."""

    id: str
    """Short and lasting. `Club.dismiss` takes it."""
    board: Board
    """Always dated."""
    seats: tuple[Seat, ...]
    """Where the pair or player sat."""
    detector: Detector
    """The one that the boards were ordered by."""
    weight: float
    """What this board alone is worth to it, as a power of ten. Above 0 is for suspicion."""
    decisions: tuple[Decision, ...]
    """The most telling first, beginning with that detector's. Empty if it is not evidence."""
    looks: tuple[Look, ...]
    """The deep look's, if it has reached this board."""
    dismissal: Dismissal | None
    loose: bool
    """It came with no whole session, so it counts for nothing."""

    @property
    def crux(self) -> Decision | None:
        """The decision that did most to give the board its weight."""
        own = [each for each in self.decisions if each.detector is self.detector]
        sign = 1 if self.weight > 0 else -1
        return max(own, key=lambda decision: sign * decision.evidence, default=None)


@dataclass(frozen=True, slots=True)
class Dossier:
    standing: Standing
    """Of the selected boards, less those dismissed, allowing for the agreements.

    Its level and evidence are never above `unadjusted`'s.
    """
    unadjusted: Standing
    """Of all their boards, with nothing selected, dismissed or declared."""
    within: Selection
    scored: int
    """How many of `standing.boards` gave evidence."""
    loose: int
    """How many would have, had they come in whole sessions."""
    events: tuple[str, ...]
    course: tuple[Point, ...]
    """The last point of each date, and others between when there are few dates."""
    field: Field
    parts: tuple[Standing, ...]
    """A pair's two players, on these boards and never above the pair.

    For a player, their pairs as the list of suspects has them: the flagged, then the longest.
    """
    signals: Mapping[Detector, Signals]
    """The deep look's totals, over the `looked` boards that it has reached."""
    looked: int
    skill: Skill
    spellings: tuple[str, ...]
    """The other names that count as theirs."""
    agreements: Agreements
    """As a director recorded them, or else as their records say."""
    dismissals: tuple[Dismissal, ...]
    notes: tuple[Note, ...]
    """Oldest first."""
    blind_reviews: tuple[BlindReview, ...]
    model: str
    hits: tuple[Exhibit, ...] = ()
    """Up to as many boards as were asked for, from the one that tells most for suspicion."""
    misses: tuple[Exhibit, ...] = ()
    """Likewise, from the one that tells most against it."""

    @property
    def title(self) -> str:
        return " & ".join(self.standing.players)

    @property
    def adjusted(self) -> bool:
        """Whether `unadjusted` differs, and so should be shown as well."""
        return self.standing != self.unadjusted

    @property
    def leading(self) -> Detector:
        return leading_detector(self.standing)

    @property
    def excused(self) -> tuple[Detector, ...]:
        """The detectors that make allowance for the agreements."""
        return tuple(filter(self.agreements.excuses, Detector))

    def totals(self) -> list[str]:
        """The standing in words, and the unadjusted one if it differs. They hold no names."""
        selected = f"Of {self.within}" if self.within else "Level"
        totals = [f"{selected}: {_total(self.standing)}."]
        if self.adjusted:
            totals.append(f"With nothing left out or declared: {_total(self.unadjusted)}.")
        if self.loose:
            totals.append(f"Loose, so kept only as exhibits: {count(self.loose, 'board')}.")
        return totals


def _total(standing: Standing) -> str:
    figure = "" if standing.level is Level.TOO_FEW else f"evidence {standing.shown_evidence}, "
    return f"{standing.level}, {figure}{count(standing.boards, 'board')}"


def leading_detector(standing: Standing) -> Detector:
    """The one with most to say: the opening lead, unless another has found more."""
    found = {each: finding.evidence for each, finding in standing.detectors.items()}
    best = max(found, key=found.__getitem__, default=Detector.LEAD)
    return Detector.LEAD if Detector.LEAD in found and found[best] < 1 else best
