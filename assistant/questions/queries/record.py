"""Questions that the record itself answers."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from assistant.bridge import Call, Card, Strain
from assistant.questions.queries.base import Led, NamedSuit, Query, Who


@dataclass(frozen=True)
class Show(Query):
    """The current board, or another: by number, or so many steps on."""

    number: str | None = None
    room: str | None = None
    step: int = 0


@dataclass(frozen=True)
class WhoHolds(Query):
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Holding(Query):
    """A hand's cards, or those of one suit."""

    who: Who = None
    suit: NamedSuit | None = None
    after_trick: int = 0
    only: Literal["red", "black", "major-suit", "minor-suit", "honour"] | None = None


@dataclass(frozen=True)
class WhoHasLength(Query):
    """Who has so many cards in a suit, or by default the most."""

    length: int | None = None
    suit: NamedSuit | None = None
    who: Who = None


@dataclass(frozen=True)
class Split(Query):
    """How a suit lies round the table, the side with fewer of it first. By default, trumps."""

    suit: NamedSuit = "trump"


@dataclass(frozen=True)
class Fits(Query):
    who: Who = None
    suit: NamedSuit | None = None


@dataclass(frozen=True)
class CallsMade(Query):
    """The auction, or those of its calls that fit all of these."""

    who: Who = None
    call: Call | None = None
    strain: Strain | None = None
    part: Literal["opening", "response", "overcall", "rebid", "last"] | None = None
    after: Call | None = None


@dataclass(frozen=True)
class OpeningLead(Query):
    """What was led, and by whom."""


@dataclass(frozen=True)
class CardsPlayed(Query):
    """The play, or those of its cards or tricks that fit all of these."""

    trick: int | None = None
    who: Who = None
    played: Led | None = None
    part: Literal["lead", "win", "ruff", "discard"] | None = None
    through: int | None = None
    """The last of several whole tricks, from `trick` on."""


@dataclass(frozen=True)
class TricksSoFar(Query):
    """How many each side had won, once this trick was over."""

    trick: int


@dataclass(frozen=True)
class TableResult(Query):
    """The contract, declarer and dummy, the tricks taken and the score."""


@dataclass(frozen=True)
class Conditions(Query):
    """Dealer and vulnerability, of the board or by any board's number."""

    number: int | None = None


@dataclass(frozen=True)
class Players(Query):
    who: Who = None


@dataclass(frozen=True)
class Written(Query):
    """The board, in a form that can be pasted elsewhere."""

    form: Literal["link", "pbn", "lin"] = "link"
