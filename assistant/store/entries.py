"""A board made ready for storing, so that none of this work happens under the write lock."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass

from assistant.bridge import Board, Side
from assistant.formats import jsonl
from assistant.names import name_key, player_key


def digest(*parts: object) -> bytes:
    return hashlib.blake2b("\0".join(map(str, parts)).encode(), digest_size=16).digest()


@dataclass(frozen=True, slots=True)
class Entry:
    board: Board
    json: str
    digest: bytes
    record: bytes
    """The same for every copy of one table's board."""
    deal: bytes
    """The same for the same cards in the same seats. See `cards_of`."""
    player_keys: tuple[str | None, ...]
    result: str | None
    seatings: tuple[bytes, ...]
    """For each side, the same wherever its two names played this deal."""

    @classmethod
    def of(cls, board: Board) -> Entry:
        text, deal, result = jsonl.encode(board), _deal_identity(board), _result(board)
        keys = tuple(map(player_key, board.players))
        names = [name_key(player.name) if player else "" for player in board.players]
        calls = bytes(board.auction.calls).hex() if board.auction else ""
        # With neither names nor calls, another result is another table's, and not a correction.
        table = digest(*names, calls if calls or any(keys) else result)
        # The calls come first, so that erasing an opponent does not reorder a deal's records.
        record = digest(deal.hex(), calls)[:8] + table[:8]
        seatings = tuple(digest(cards_of(deal).hex(), *sorted(names[side::2])) for side in Side)
        return cls(board, text, digest(text), record, deal, keys, result, seatings)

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


def cards_of(deal: bytes) -> bytes:
    """What stays of a deal's identity when a program turns the table, as BBO does for its users."""
    return deal[:-1]


def _deal_identity(board: Board) -> bytes:
    masks = [hand.mask if hand else 0 for hand in board.deal.hands]
    turn = masks.index(max(masks))
    # Results may come without their cards, and are not all one deal.
    occasion = () if board.deal.is_complete else (board.event, board.date, board.number)
    return cards_of(digest(*masks[turn:], *masks[:turn], *occasion)) + bytes([turn])


def _result(board: Board) -> str | None:
    if board.passed_out:
        return "Pass"
    return None if board.tricks is None else f"{board.contract} {board.declarer} {board.tricks}"
