"""Which boards can serve as evidence."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from assistant.bridge import Auction, Board, Card, Contract, Hand, Seat, Vulnerability
from assistant.collusion.names import player_key


class Unfit(StrEnum):
    """Why a board is not evidence."""

    UNSOUND = "contradictory or partly assumed"
    RUBBER = "rubber bridge"
    NO_DEAL = "cards missing"
    PASSED_OUT = "passed out"
    NO_AUCTION = "no complete auction"
    NO_LEAD = "no opening lead"
    NO_NAMES = "a robot or an unnamed player in defence"


@dataclass(frozen=True, slots=True)
class OpeningLead:
    """All that scoring a lead needs, and no names."""

    hands: tuple[Hand, ...]
    vulnerability: Vulnerability | None
    auction: Auction
    contract: Contract
    leader: Seat
    card: Card


def opening_lead(board: Board) -> OpeningLead | Unfit:
    """The board's opening lead, or what keeps it from being scored."""
    auction = board.auction
    if not board.sound:
        return Unfit.UNSOUND
    if "rubber" in (board.scoring or "").casefold():
        return Unfit.RUBBER  # a part-score carried forward changes what every call means
    if not board.deal.is_complete:
        return Unfit.NO_DEAL
    if board.passed_out:
        return Unfit.PASSED_OUT
    if not (auction and auction.contract and auction.declarer):
        return Unfit.NO_AUCTION
    if not board.play:
        return Unfit.NO_LEAD
    hands, leader, card = board.deal.whole_hands(), auction.declarer.lho, board.play[0]
    # Readers check this too, but a board may be made by hand, and evidence must not change seats.
    if card not in hands[leader]:
        return Unfit.UNSOUND
    return OpeningLead(hands, board.vulnerability, auction, auction.contract, leader, card)


def unfitness(board: Board) -> Unfit | None:
    """Why this board is evidence for nobody, or `None` if it counts for the defenders."""
    lead = opening_lead(board)
    if isinstance(lead, Unfit):
        return lead
    named = all(player_key(board.players[seat]) for seat in lead.leader.side.seats)
    return None if named else Unfit.NO_NAMES
