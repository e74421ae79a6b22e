"""What the deep look finds. It names seats, never people."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass

from assistant.bridge import Board, Seat
from assistant.collusion.reports import Decision, Detector
from assistant.display.text import count

DETECTORS = (Detector.BID, Detector.DOUBLE, Detector.LEAD)
"""Yan's three, in the order in which they come at the table."""

LUCK = "Honest players give signals by luck. The deep look explains, and never raises a level."

_NOUNS = {Detector.BID: "contract bid", Detector.DOUBLE: "penalty double", Detector.LEAD: "lead"}


@dataclass(frozen=True, slots=True)
class Candidate:
    """A call or lead that the player could have chosen."""

    action: str
    """For people: "3♦", "Pass", "♥K"."""
    field: float
    """The share of the field that chooses this strain or suit."""
    honest_cost: float
    """IMPs behind the best candidate, with partner's hand unseen."""
    collusive_cost: float
    """The same, with partner's real hand."""
    honest: bool
    """Whether it is in Ah."""
    collusive: bool
    """Whether it is in Ac."""


@dataclass(frozen=True, slots=True)
class TrickCount:
    """The defence's tricks against a doubled bid."""

    honest: int
    """nh: what the doubler could count on, with partner's hand unseen."""
    needed: int
    """nb: what beats the contract."""
    collusive: int
    """nc: what the doubler could count on, with partner's real hand."""


@dataclass(frozen=True, slots=True)
class Look:
    """One contract bid, penalty double or opening lead."""

    detector: Detector
    seat: Seat
    call: int | None
    """Its place in the auction; `None` for the lead."""
    action: str
    """For people: "2♠", "X", "♥K"."""
    signal: bool
    """Whether only partner's real hand justifies it."""
    chance: float
    """Of a signal, for an honest player who does the same with the same cards."""
    reason: str
    """The finding, in a plain sentence or two."""
    inferences: tuple[str, ...] = ()
    """What the auction had told the player: "West: 11–17 points, 5–6 hearts"."""
    candidates: tuple[Candidate, ...] = ()
    """Empty for a double, and in a stored look at what the field commonly does."""
    tricks: TrickCount | None = None
    """For a double."""

    @property
    def title(self) -> str:
        """Such as "South's contract bid, 2♠"."""
        whose = f"{self.seat.label}'s {_NOUNS[self.detector]}"
        return whose if self.detector is Detector.DOUBLE else f"{whose}, {self.action}"

    @property
    def honest_set(self) -> tuple[str, ...]:
        """Ah."""
        return tuple(each.action for each in self.candidates if each.honest)

    @property
    def collusive_set(self) -> tuple[str, ...]:
        """Ac."""
        return tuple(each.action for each in self.candidates if each.collusive)


@dataclass(frozen=True, slots=True)
class Explanation:
    """The reasoning about one board. Show it only to those who may see suspicion."""

    board: Board
    looks: tuple[Look, ...]
    lead_rule: str | None
    """The standard rule that the lead follows or breaks, as a sentence."""
    decisions: tuple[Decision, ...]
    """The screen's view, if the board is evidence."""
    notes: tuple[str, ...]
    """What was not looked at, and why."""


@dataclass(frozen=True, slots=True)
class Signals:
    """The total of one detector's looks."""

    looks: int
    observed: int
    expected: float
    """Of honest players who made the same choices."""
    spread: float
    """The standard deviation of that number."""

    @classmethod
    def of(cls, looks: Iterable[Look]) -> dict[Detector, Signals]:
        """For each of `DETECTORS` that has any."""
        every = list(looks)
        return {
            detector: cls(
                len(these),
                sum(look.signal for look in these),
                sum(look.chance for look in these),
                math.sqrt(sum(look.chance * (1 - look.chance) for look in these)),
            )
            for detector in DETECTORS
            if (these := [look for look in every if look.detector is detector])
        }

    def __str__(self) -> str:
        return (
            f"{count(self.observed, 'signal')} in {count(self.looks, 'look')}, where honest "
            f"players would give {self.expected:.1f} ± {self.spread:.1f}"
        )


@dataclass(frozen=True, slots=True)
class Deepening:
    """How far a background run has come. It holds no names and no suspicion."""

    looked: int
    """Boards, in this run."""
    left: int
    elsewhere: bool = False
    """Whether it stopped because another program is doing the work."""
