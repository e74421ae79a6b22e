"""An archive's played boards, and the tenth of its deals that the auction reader never sees."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from assistant import formats
from assistant.bridge import Board
from assistant.dealing.layouts import deal_hash
from assistant.errors import UnreadableError


def bid_boards(sources: Sequence[Path], on_progress: Callable[[int, int], None]) -> Iterator[Board]:
    """The sound boards that have all their cards and a finished auction."""
    for board in formats.read(sources, on_progress):
        if not (isinstance(board, Board) and board.auction):
            continue
        if board.sound and board.deal.is_complete and board.auction.is_complete:
            yield board


def is_held_out(board: Board) -> bool:
    return deal_hash(board.deal.whole_hands()) % 10 == 0


def unseen_boards(
    sources: Sequence[Path],
    count: int,
    seed: int,
    on_progress: Callable[[int, int], None],
    wanted: Callable[[Board], bool] = bool,
) -> list[Board]:
    """A random choice of the held-out boards that are `wanted`, one for each deal."""
    boards = bid_boards(sources, on_progress)
    unseen = {board.deal: board for board in boards if is_held_out(board) and wanted(board)}
    if not unseen:
        raise UnreadableError("These records have no held-out boards to measure on.")
    return random.Random(seed).sample(list(unseen.values()), min(count, len(unseen)))
