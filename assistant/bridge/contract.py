"""Contracts and their duplicate scores (Law 77)."""

from __future__ import annotations

from dataclasses import dataclass

from assistant.bridge.cards import Strain
from assistant.bridge.ordinal import Ordinal
from assistant.errors import IllegalError

GAME_LEVELS = (4, 4, 5, 5, 3)
"""By strain."""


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
