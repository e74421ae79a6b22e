"""An archive's played boards, and the tenth of its deals that the auction reader never sees."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from assistant import formats
from assistant.bridge import Board
from assistant.dealing.layouts import deal_hash
from assistant.errors import UnreadableError
from tui.cli.reporting import progress_bar


def boards_in(archives: Sequence[Path]) -> Iterator[Board]:
    """With a bar on stderr."""
    with progress_bar("Reading") as advance:
        found = formats.read(archives, lambda done, total: advance(done / total if total else None))
        yield from (each for each in found if isinstance(each, Board))


def bid_boards(archives: Sequence[Path]) -> Iterator[Board]:
    """The sound boards that have all their cards and a finished auction."""
    for board in boards_in(archives):
        if board.sound and board.deal.is_complete and board.auction and board.auction.is_complete:
            yield board


def is_held_out(board: Board) -> bool:
    return deal_hash(board.deal.whole_hands()) % 10 == 0


def unseen_boards(
    archives: Sequence[Path], count: int, seed: int, wanted: Callable[[Board], bool] = bool
) -> list[Board]:
    """A random choice of the held-out boards that are `wanted`, one for each deal."""
    unseen = {
        each.deal: each for each in bid_boards(archives) if is_held_out(each) and wanted(each)
    }
    if not unseen:
        raise UnreadableError("These records have no held-out boards to measure on.")
    return random.Random(seed).sample(list(unseen.values()), min(count, len(unseen)))
