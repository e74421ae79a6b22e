"""Conditions on a layout, each tested on many layouts at once."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from assistant.bridge import Seat, Side
from assistant.dealing.constraints.quantities import Quantity, shape_numbers, total_points

Holders: TypeAlias = NDArray[np.int8]
"""[layout, card]: the seat, 0 to 3, that holds each card of `DECK`."""

Owner: TypeAlias = tuple[Seat, ...]
"""One seat, or the two seats of a side."""


def owner_label(owner: Owner) -> str:
    return owner[0].label if len(owner) == 1 else str(Side(owner[0]))


@dataclass(frozen=True, slots=True)
class Between:
    """The owner holds from `low` to `high` of a quantity."""

    owner: Owner
    quantity: Quantity
    low: int
    high: int
    words: str


@dataclass(frozen=True, slots=True)
class Totalled:
    """The owner holds from `low` to `high` total points, which do not add up card by card."""

    owner: Owner
    low: int
    high: int
    words: str


@dataclass(frozen=True, slots=True)
class Shaped:
    """The owner, a single seat, has one of certain shapes."""

    owner: Owner
    allowed: tuple[bool, ...] = field(repr=False)
    """By the rows of `SHAPES`."""
    words: str


@dataclass(frozen=True, slots=True)
class Not:
    part: Condition


@dataclass(frozen=True, slots=True)
class AllOf:
    parts: tuple[Condition, ...]


@dataclass(frozen=True, slots=True)
class AnyOf:
    parts: tuple[Condition, ...]


Condition: TypeAlias = Between | Totalled | Shaped | Not | AllOf | AnyOf


@dataclass(frozen=True, slots=True)
class Constraints:
    """Conditions that must all hold. `str` gives a reading that parses to the same meaning."""

    conditions: tuple[Condition, ...] = ()

    @property
    def seats(self) -> frozenset[Seat]:
        """The seats of which anything is said, alone or as half of a side."""
        return frozenset(seat for owner in owners(AllOf(self.conditions)) for seat in owner)

    def accepts(self, holders: Holders) -> NDArray[np.bool_]:
        """Whether each layout, of thirteen cards a hand, meets every condition."""
        return _holds(AllOf(self.conditions), holders)

    def __str__(self) -> str:
        clauses: dict[str, list[str]] = {}
        for condition in self.conditions:
            first, *others = set(owners(condition))
            subject = "" if others else f"{owner_label(first)} "
            clauses.setdefault(subject, []).append(_wording(condition, name_owners=bool(others)))
        readings = (subject + ", ".join(words) for subject, words in clauses.items())
        return "; ".join(readings) or "any deal"


def owners(condition: Condition) -> Iterator[Owner]:
    match condition:
        case Not(part):
            yield from owners(part)
        case AllOf(parts) | AnyOf(parts):
            for part in parts:
                yield from owners(part)
        case _:
            yield condition.owner


def _holds(condition: Condition, holders: Holders) -> NDArray[np.bool_]:
    match condition:
        case Between(owner, quantity, low, high):
            counts = sum(quantity.count(holders == int(seat)) for seat in owner)
            return np.asarray((low <= counts) & (counts <= high))
        case Totalled(owner, low, high):
            totals = sum(total_points(holders == int(seat)) for seat in owner)
            return np.asarray((low <= totals) & (totals <= high))
        case Shaped(owner, allowed):
            return np.array(allowed)[shape_numbers(holders == int(owner[0]))]
        case Not(part):
            return ~_holds(part, holders)
        case AnyOf(parts):
            return np.asarray(np.any([_holds(part, holders) for part in parts], axis=0))
        case AllOf(parts):
            alive = np.ones(len(holders), np.bool_)
            for part in parts:  # each looks only at the layouts that passed the last
                alive[alive] = _holds(part, holders[alive])
            return alive


def _wording(condition: Condition, *, name_owners: bool, nested: bool = False) -> str:
    match condition:
        case Not(part):
            words = _wording(part, name_owners=name_owners, nested=True)
            article, _, noun = words.partition(" ")
            words = f"no {noun}" if article in ("a", "an") else f"not {words}"
        case AllOf(parts) | AnyOf(parts):
            joint = " and " if isinstance(condition, AllOf) else " or "
            words = joint.join(_wording(p, name_owners=name_owners, nested=True) for p in parts)
        case _:
            return f"{owner_label(condition.owner)} " * name_owners + condition.words
    return f"({words})" if nested else words
