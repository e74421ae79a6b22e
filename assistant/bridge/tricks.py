"""Double-dummy tables and par."""

from __future__ import annotations

from dataclasses import dataclass

from assistant.bridge.cards import Strain
from assistant.bridge.contract import Contract
from assistant.bridge.seats import Seat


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
