"""Which boards can serve as evidence."""

from __future__ import annotations

from enum import StrEnum

from assistant.bridge import Board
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


def record_fault(board: Board) -> Unfit | None:
    """What keeps the opening lead from being scored, whoever made it."""
    if not board.sound:
        return Unfit.UNSOUND
    if "rubber" in (board.scoring or "").casefold():
        return Unfit.RUBBER  # a part-score carried forward changes what every call means
    if not board.deal.is_complete:
        return Unfit.NO_DEAL
    if board.passed_out:
        return Unfit.PASSED_OUT
    if not (board.auction and board.auction.declarer):
        return Unfit.NO_AUCTION
    if not board.play:
        return Unfit.NO_LEAD
    # Readers check this too, but a board may be made by hand, and evidence must not change seats.
    if board.deal.holder(board.play[0]) is not board.auction.declarer.lho:
        return Unfit.UNSOUND
    return None


def unfitness(board: Board) -> Unfit | None:
    """Why this board is evidence for nobody, or `None` if it counts for the defenders."""
    if fault := record_fault(board):
        return fault
    assert board.auction and board.auction.declarer
    defenders = board.auction.declarer.lho.side.seats
    return None if all(player_key(board.players[seat]) for seat in defenders) else Unfit.NO_NAMES
