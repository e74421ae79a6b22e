"""Which boards can serve as evidence."""

from __future__ import annotations

from enum import StrEnum

from assistant.bridge import Board, Side
from assistant.bridge.names import is_robot, player_key


class Unfit(StrEnum):
    """Why a board is not evidence."""

    UNSOUND = "contradictory or partly assumed"
    RUBBER = "rubber bridge"
    NO_DEAL = "cards missing"
    PASSED_OUT = "passed out"
    NO_AUCTION = "no complete auction"
    NO_NAMES = "a robot or no name in each pair"
    LOOSE = "loose, outside any whole session"


def is_rubber(board: Board) -> bool:
    """There, a part-score carried forward changes what every call means."""
    return "rubber" in (board.scoring or "").casefold()


def flaw(board: Board) -> Unfit | None:
    """What keeps the board from being scored, whoever played it."""
    auction = board.auction
    if not board.sound:
        return Unfit.UNSOUND
    if is_rubber(board):
        return Unfit.RUBBER
    if not board.deal.is_complete:
        return Unfit.NO_DEAL
    if board.passed_out:
        return Unfit.PASSED_OUT
    if not (auction and auction.contract and auction.declarer):
        return Unfit.NO_AUCTION
    # Readers check this too, but a board may be made by hand, and evidence must not change seats.
    if board.play and board.deal.holder(board.play[0]) is not auction.declarer.lho:
        return Unfit.UNSOUND
    return None


def unfitness(board: Board) -> Unfit | None:
    """Why this board is evidence for nobody, as far as it shows by itself."""
    pairs = (board.players[side::2] for side in Side)
    named = any(any(map(player_key, pair)) and not any(map(is_robot, pair)) for pair in pairs)
    return flaw(board) or (None if named else Unfit.NO_NAMES)
