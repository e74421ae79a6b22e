"""One table's record of one board."""

from __future__ import annotations

import datetime
from dataclasses import dataclass

from assistant.bridge.auction import Auction
from assistant.bridge.cards import Card
from assistant.bridge.contract import Contract
from assistant.bridge.deal import Deal
from assistant.bridge.seats import Seat, Side, Vulnerability


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    federation_id: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Board:
    """What a record says happened at one table. Whatever it does not say is `None` or empty."""

    deal: Deal
    number: str | None = None
    dealer: Seat | None = None
    vulnerability: Vulnerability | None = None
    players: tuple[Player | None, ...] = (None,) * 4
    """North, East, South, West."""
    seats_known: bool = True
    """False when the record names each pair but not who sat where."""
    auction: Auction | None = None
    passed_out: bool = False
    contract: Contract | None = None
    declarer: Seat | None = None
    play: tuple[Card, ...] = ()
    """In the order played."""
    tricks: int | None = None
    """Declarer's."""
    event: str | None = None
    date: datetime.date | None = None
    scoring: str | None = None
    """The form of scoring, in the record's words: "IMP", "MP", "Rubber"."""
    room: str | None = None
    """In a team match: "Open" or "Closed"."""
    conventions: tuple[str | None, str | None] = (None, None)
    """The systems that North-South and East-West declared, in their own words."""
    warnings: tuple[str, ...] = ()
    sound: bool = True
    """False when the record contradicts itself, or some of its cards were assumed.

    Such a board can be shown, but is never evidence.
    """

    @property
    def score_ns(self) -> int | None:
        if self.passed_out:
            return 0
        if not (self.contract and self.declarer and self.vulnerability) or self.tricks is None:
            return None
        vulnerable = self.vulnerability.covers(self.declarer)
        score = self.contract.score(self.tricks, vulnerable=vulnerable)
        return score if self.declarer.side is Side.NS else -score
