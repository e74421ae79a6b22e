"""Contracts, their scores (Law 77), the IMP scale (Law 78B), double-dummy tables and par."""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import dataclass

from assistant.bridge.cards import Ordinal, Strain
from assistant.bridge.seats import Seat, Vulnerability
from assistant.errors import IllegalError

GAME_LEVELS = (4, 4, 5, 5, 3)
"""By strain."""

# fmt: off
IMP_STEPS = (
    20, 50, 90, 130, 170, 220, 270, 320, 370, 430, 500, 600,
    750, 900, 1100, 1300, 1500, 1750, 2000, 2250, 2500, 3000, 3500, 4000,
)
"""The least difference in points that is worth 1, 2, … 24 IMPs."""


class Risk(Ordinal):
    UNDOUBLED = 0
    DOUBLED = 1
    REDOUBLED = 2

    def __str__(self) -> str:
        return "X" * self


@dataclass(frozen=True, slots=True)
class Contract:
    level: int
    strain: Strain
    risk: Risk = Risk.UNDOUBLED

    def __post_init__(self) -> None:
        if not 1 <= self.level <= 7:
            raise IllegalError(f"A contract's level is 1 to 7, not {self.level}.")

    @property
    def tricks_needed(self) -> int:
        return self.level + 6

    def score(self, tricks: int, *, vulnerable: bool) -> int:
        """The declaring side's score for taking so many tricks."""
        if not 0 <= tricks <= 13:
            raise IllegalError(f"Declarer takes 0 to 13 tricks, not {tricks}.")
        overtricks = tricks - self.tricks_needed
        if overtricks < 0:
            return -self._penalty(-overtricks, vulnerable)
        per_trick = 20 if self.strain in (Strain.CLUBS, Strain.DIAMONDS) else 30
        bid = (self.level * per_trick + 10 * (self.strain is Strain.NOTRUMP)) << self.risk
        game = 50 if bid < 100 else 500 if vulnerable else 300
        slam = {6: 750 if vulnerable else 500, 7: 1500 if vulnerable else 1000}.get(self.level, 0)
        if self.risk is not Risk.UNDOUBLED:
            per_trick = (200 if vulnerable else 100) * self.risk
        return bid + game + slam + 50 * self.risk + overtricks * per_trick

    def scores(self, declarer: Seat, vulnerability: Vulnerability | None) -> list[int]:
        """The `score` for each number of tricks. Unless it is known, nobody is vulnerable."""
        vulnerable = bool(vulnerability and vulnerability.covers(declarer))
        return [self.score(tricks, vulnerable=vulnerable) for tricks in range(14)]

    def _penalty(self, undertricks: int, vulnerable: bool) -> int:
        if self.risk is Risk.UNDOUBLED:
            return undertricks * (100 if vulnerable else 50)
        first = (200,) if vulnerable else (100, 200, 200)
        return (sum(first[:undertricks]) + 300 * max(0, undertricks - len(first))) * self.risk

    def outcome(self, tricks: int) -> str:
        """As on a traveller: "=", "+1" or "-2"."""
        margin = tricks - self.tricks_needed
        return f"{margin:+}" if margin else "="

    @property
    def symbol(self) -> str:
        """For people: "4♠X"."""
        return f"{self.level}{self.strain.symbol}{self.risk}"

    def __str__(self) -> str:
        return f"{self.level}{self.strain}{self.risk}"
# fmt: on


def imps(difference: int) -> int:
    """The IMPs for a difference in points, with the difference's sign."""
    won = bisect_right(IMP_STEPS, abs(difference))
    return won if difference >= 0 else -won


@dataclass(frozen=True, slots=True)
class TrickTable:
    """Declarer's tricks with best play all round: `table[Seat.NORTH, Strain.SPADES]`."""

    tricks: tuple[int, ...]
    """Twenty results: declarers N, E, S, W within strains ♠, ♥, ♦, ♣, NT."""

    def __getitem__(self, key: tuple[Seat, Strain]) -> int:
        declarer, strain = key
        return self.tricks[4 * strain + declarer]


@dataclass(frozen=True, slots=True)
class ParContract:
    contract: Contract
    declarers: tuple[Seat, ...]
    tricks: int


@dataclass(frozen=True, slots=True)
class Par:
    """The result when both sides bid perfectly. No contracts means that the deal is passed out."""

    score_ns: int
    contracts: tuple[ParContract, ...]
