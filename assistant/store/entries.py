"""A board made ready for storing, so that none of this work happens under the write lock."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from assistant.bridge import Board, Side
from assistant.collusion.names import name_key, player_key
from assistant.collusion.screen import Score
from assistant.formats import jsonl


def digest(*parts: object) -> bytes:
    return hashlib.blake2b("\0".join(map(str, parts)).encode(), digest_size=16).digest()


@dataclass(frozen=True, slots=True)
class Entry:
    board: Board
    scores: Sequence[Score]
    json: str
    digest: bytes
    record: bytes
    """The same for every copy of one table's board."""
    deal: bytes
    player_keys: tuple[str | None, ...]
    result: str | None
    seatings: tuple[bytes, ...]
    """For each side, the same wherever its two names played this deal."""

    @classmethod
    def of(cls, board: Board, scores: Sequence[Score]) -> Entry:
        text, deal, result = jsonl.encode(board), _deal_identity(board), _result(board)
        keys = tuple(map(player_key, board.players))
        names = [name_key(player.name) if player else "" for player in board.players]
        calls = bytes(board.auction.calls).hex() if board.auction else ""
        # With neither names nor calls, another result is another table's, and not a correction.
        record = digest(deal.hex(), *names, calls if calls or any(keys) else result)
        seatings = tuple(digest(deal.hex(), *sorted(names[side::2])) for side in Side)
        return cls(board, scores, text, digest(text), record, deal, keys, result, seatings)

    @property
    def fullness(self) -> int:
        """Orders the copies of a record: with a lead, then a result, then detail."""
        board = self.board
        details = (
            len(board.play)
            + (len(board.auction.alerts) if board.auction else 0)
            + sum(bool(player and player.federation_id) for player in board.players)
            + sum(map(bool, (board.date, board.event, board.scoring, board.seats_known)))
            + sum(map(bool, board.conventions))
        )
        return bool(board.play) << 11 | bool(self.result) << 10 | details


def _deal_identity(board: Board) -> bytes:
    if board.deal.is_complete:
        return digest(board.deal)
    # Results may come without their cards, and are not all one deal.
    return digest(board.deal, board.event, board.date, board.number)


def _result(board: Board) -> str | None:
    if board.passed_out:
        return "Pass"
    return None if board.tricks is None else f"{board.contract} {board.declarer} {board.tricks}"
