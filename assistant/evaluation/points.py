"""Every measure of a hand, and of the hands and partnerships in a deal."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from assistant.bridge import SUITS, Deal, Hand, Seat, Side, Suit
from assistant.evaluation import distribution, honours, tricks
from assistant.evaluation.guidance import BAMBERGER_TARGETS, WORK_TARGETS, Targets, Zone
from assistant.evaluation.kaplan_rubens import kaplan_rubens


@dataclass(frozen=True, slots=True)
class Measure:
    key: str
    label: str
    of: Callable[[Hand], float]


MEASURES = (
    Measure("work", "Work points", honours.work),
    Measure("bamberger", "Bamberger points", honours.bamberger),
    Measure("four_aces", "Four Aces", honours.four_aces),
    Measure("bum_rap", "BUM-RAP", honours.bum_rap),
    Measure("fifths", "Fifths", honours.fifths),
    Measure("kaplan_rubens", "Kaplan-Rubens", kaplan_rubens),
    Measure("zar", "Zar points", distribution.zar_points),
    Measure("rule_of_20", "Rule of 20", distribution.rule_of_20),
    Measure("length_points", "Length points", distribution.length_points),
    Measure("shortage_points", "Shortage points", distribution.shortage_points),
    Measure("controls", "Controls", honours.controls),
    Measure("quick_tricks", "Quick tricks", tricks.quick_tricks),
    Measure("playing_tricks", "Playing tricks", tricks.playing_tricks),
    Measure("losing_tricks", "Losing tricks", tricks.losing_tricks),
    Measure("new_losing_tricks", "New losing tricks", tricks.new_losing_tricks),
)


@dataclass(frozen=True, slots=True)
class HandPoints:
    hand: Hand
    measures: Mapping[str, float]
    """By the keys of `MEASURES`."""
    support_points: Mapping[Suit, int]
    """By trump suit."""

    @classmethod
    def of(cls, hand: Hand) -> HandPoints:
        return cls(
            hand,
            {measure.key: measure.of(hand) for measure in MEASURES},
            {suit: distribution.support_points(hand, suit) for suit in SUITS},
        )

    @property
    def work(self) -> int:
        return int(self.measures["work"])

    @property
    def bamberger(self) -> int:
        return int(self.measures["bamberger"])

    @property
    def work_needed(self) -> Targets:
        """The Work points that partner must hold for game and slam."""
        return WORK_TARGETS.from_partner(self.work)

    @property
    def bamberger_needed(self) -> Targets:
        return BAMBERGER_TARGETS.from_partner(self.bamberger)


@dataclass(frozen=True, slots=True)
class PartnershipPoints:
    work: int
    bamberger: int

    @property
    def work_zone(self) -> Zone:
        return WORK_TARGETS.zone(self.work)

    @property
    def bamberger_zone(self) -> Zone:
        return BAMBERGER_TARGETS.zone(self.bamberger)


@dataclass(frozen=True, slots=True)
class DealPoints:
    """Points of the known hands, and of each side whose two hands are both known."""

    hands: Mapping[Seat, HandPoints]
    partnerships: Mapping[Side, PartnershipPoints]

    @classmethod
    def of(cls, deal: Deal) -> DealPoints:
        hands = {seat: HandPoints.of(hand) for seat, hand in deal.known.items()}
        partnerships = {
            side: PartnershipPoints(
                work=sum(hands[seat].work for seat in side.seats),
                bamberger=sum(hands[seat].bamberger for seat in side.seats),
            )
            for side in Side
            if hands.keys() >= set(side.seats)
        }
        return cls(hands, partnerships)
