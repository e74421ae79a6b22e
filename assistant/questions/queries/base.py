"""What every query is made of."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, TypeAlias

from assistant.bridge import Card, Seat, Side, Suit


class Role(StrEnum):
    DECLARER = "declarer"
    DUMMY = "dummy"
    LEADER = "leader"
    DEFENCE = "defence"
    OPPONENTS = "opponents"
    """Of the only side whose cards are known."""


Who: TypeAlias = Seat | Side | Role | None
"""Until the asker has said where they sat, "we" is `None`, and the answer names every seat."""

NamedSuit: TypeAlias = Suit | Literal["trump"]
Led: TypeAlias = Card | NamedSuit


@dataclass(frozen=True)
class Query:
    """The base of every question."""


@dataclass(frozen=True)
class OnBoard(Query):
    """Another question, after turning to this board."""

    number: str
    query: Query
