"""What a kind of decision must say of itself to be weighed."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from assistant.collusion.reports import Detector
from assistant.human.board_arrays import BoardArrays, DecisionPoints, Ints
from models.choices import Flags, Float64s, Rows, Views


@dataclass(frozen=True)
class Choices(Rows):
    """`n` decisions, each among the four suits and a probe's other options."""

    kind: Ints
    allowed: Flags
    chosen: Ints
    support: Float64s
    """(n, options): how well the unseen cards suit each, in about the units of Work points."""
    merit: Float64s
    """(n, options): the order in which a cheat would prefer them."""
    sequel: Flags
    """See `Probe.sequel`."""

    def best_of(self, options: Flags) -> Float64s:
        """(n, options): 1 for the best among these; ties share it."""
        merit = np.where(options, self.merit, -np.inf)
        top = merit == merit.max(1, keepdims=True)
        shares: Float64s = top / top.sum(1, keepdims=True)
        return shares

    @property
    def best(self) -> Float64s:
        return self.best_of(self.allowed)

    def of_chosen(self, by_option: Float64s) -> Float64s:
        values: Float64s = by_option[np.arange(len(self.chosen)), self.chosen]
        return values


class Probe(ABC):
    """Only `support` and `merit` may look at cards that the player could not see."""

    name: ClassVar[str]
    """Of its weights file."""
    version: ClassVar[int] = 1
    """Raise it whenever a feature changes, so that old weights are refused."""
    detector: ClassVar[Detector]
    in_auction: ClassVar[bool]
    stake: ClassVar[float]
    """The share of a player's stake on a board that one decision takes. A player's decisions are
    about the same unseen cards, so together they must not stake more than 1 in all."""
    kinds: ClassVar[int]
    counted: ClassVar[int]
    """Only this many options are evidence. Passing is not: in a file of boards that a pair
    defended, every pass would seem to have known that partner was weak."""
    actions: ClassVar[tuple[str, ...]]
    """For each option, what the player did: "led a spade"."""
    truths: ClassVar[tuple[str, ...]]
    """For each option, that it was best: "Partner's best suit was spades"."""

    @abstractmethod
    def decision_points(self, arrays: BoardArrays) -> DecisionPoints:
        """Picked by what the player knew. A later call or card would betray the unseen hands."""

    @abstractmethod
    def look(self, arrays: BoardArrays, decisions: DecisionPoints) -> tuple[Views, Ints]:
        """What the player saw, and the kind of situation, by which the field is calibrated."""

    @abstractmethod
    def chosen(self, arrays: BoardArrays, decisions: DecisionPoints) -> Ints: ...

    @abstractmethod
    def support(self, arrays: BoardArrays, decisions: DecisionPoints, hands: Flags) -> Float64s:
        """See `Choices`. `hands` is `BoardArrays.hands`, in which a trial may put other cards."""

    def merit(self, hands: Flags, support: Float64s) -> Float64s:
        return support

    def sequel(self, arrays: BoardArrays, decisions: DecisionPoints) -> Flags:
        """Something that came of the decision, by which a file's boards may have been selected.

        No score uses it. The field is calibrated for whichever outcome flatters a player more.
        """
        return np.zeros(len(decisions), bool)

    def evidence(self, arrays: BoardArrays) -> DecisionPoints:
        """The decision points at which the player did something that counts."""
        decisions = self.decision_points(arrays)
        return decisions[self.chosen(arrays, decisions) < self.counted]

    def observe(self, arrays: BoardArrays, decisions: DecisionPoints) -> tuple[Views, Choices]:
        (views, kind), hands = self.look(arrays, decisions), arrays.hands(decisions)
        chosen, support = self.chosen(arrays, decisions), self.support(arrays, decisions, hands)
        merit, sequel = self.merit(hands, support), self.sequel(arrays, decisions)
        return views, Choices(kind, views.allowed, chosen, support, merit, sequel)


def between_two(count: int) -> Flags:
    """The options of a decision that is not about suits."""
    return np.tile(np.arange(6) >= 4, (count, 1))


def first_over_second(margin: Float64s) -> Float64s:
    """The support for those two options."""
    return np.outer(margin, [0, 0, 0, 0, 0.5, -0.5])
