"""What a kind of decision must say of itself to be weighed."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from assistant.collusion.reports import Detector
from assistant.human.board_arrays import BoardArrays, DecisionPoints, Ints
from models.choices import Flags, Reals, Rows, Views


@dataclass(frozen=True)
class Choices(Rows):
    """`n` decisions, each among the four suits and a probe's other options."""

    kind: Ints
    allowed: Flags
    chosen: Ints
    support: Reals
    """(n, options): how well the unseen cards suit each, in about the units of Work points."""
    merit: Reals
    """(n, options): the order in which a cheat would prefer them."""
    sequel: Flags
    """See `Probe.sequel`."""

    def best_of(self, options: Flags) -> Reals:
        """(n, options): 1 for the best among these; ties share it."""
        merit = np.where(options, self.merit, -np.inf)
        top = merit == merit.max(1, keepdims=True)
        shares: Reals = top / top.sum(1, keepdims=True)
        return shares

    @property
    def best(self) -> Reals:
        return self.best_of(self.allowed)

    def of_chosen(self, by_option: Reals) -> Reals:
        values: Reals = by_option[np.arange(len(self.chosen)), self.chosen]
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
    def moments(self, tables: BoardArrays) -> DecisionPoints:
        """Picked by what the player knew. A later call or card would betray the unseen hands."""

    @abstractmethod
    def look(self, tables: BoardArrays, moments: DecisionPoints) -> tuple[Views, Ints]:
        """What the player saw, and the kind of situation, by which the field is calibrated."""

    @abstractmethod
    def chosen(self, tables: BoardArrays, moments: DecisionPoints) -> Ints: ...

    @abstractmethod
    def support(self, tables: BoardArrays, moments: DecisionPoints, hands: Flags) -> Reals:
        """See `Choices`. `hands` is `BoardArrays.hands`, in which a trial may put other cards."""

    def merit(self, hands: Flags, support: Reals) -> Reals:
        return support

    def sequel(self, tables: BoardArrays, moments: DecisionPoints) -> Flags:
        """Something that came of the decision, by which a file's boards may have been selected.

        No score uses it. The field is calibrated for whichever outcome flatters a player more.
        """
        return np.zeros(len(moments), bool)

    def evidence(self, tables: BoardArrays) -> DecisionPoints:
        """The moments at which the player did something that counts."""
        moments = self.moments(tables)
        return moments[self.chosen(tables, moments) < self.counted]

    def observe(self, tables: BoardArrays, moments: DecisionPoints) -> tuple[Views, Choices]:
        (views, kind), hands = self.look(tables, moments), tables.hands(moments)
        chosen, support = self.chosen(tables, moments), self.support(tables, moments, hands)
        merit, sequel = self.merit(hands, support), self.sequel(tables, moments)
        return views, Choices(kind, views.allowed, chosen, support, merit, sequel)


def between_two(count: int) -> Flags:
    """The options of a decision that is not about suits."""
    return np.tile(np.arange(6) >= 4, (count, 1))


def first_over_second(margin: Reals) -> Reals:
    """The support for those two options."""
    return np.outer(margin, [0, 0, 0, 0, 0.5, -0.5])
