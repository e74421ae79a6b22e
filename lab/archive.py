"""Choosing among an archive's played boards, to train and measure on."""

from __future__ import annotations

import heapq
import random
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from pathlib import Path

from assistant import formats
from assistant.bridge import Board, Deal
from assistant.collusion.eligibility import flaw
from assistant.dealing.layouts import deal_hash
from assistant.errors import IncompleteError, UnreadableError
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
    return is_held_out_deal(board.deal)


def is_held_out_deal(deal: Deal) -> bool:
    """The auction reader never trains on this tenth of all deals."""
    return deal_hash(deal.whole_hands()) % 10 == 0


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


def sample_boards(archives: Sequence[Path], count: int, seed: int) -> list[Board]:
    """A random choice, in random order. Raises `IncompleteError` if there are too few."""
    shuffler = random.Random(seed)
    boards = heapq.nsmallest(count, fit_boards(archives), lambda _: shuffler.random())
    if len(boards) < count:
        raise IncompleteError(f"This needs {count:,} boards, and the records have {len(boards):,}.")
    return boards


def fit_boards(archives: Sequence[Path]) -> Iterator[Board]:
    """Those that can be evidence."""
    boards = (board for board in boards_in(archives) if not flaw(board))
    if not (first := next(boards, None)):
        raise UnreadableError("None of these records has a deal and a finished auction.")
    return chain([first], boards)
