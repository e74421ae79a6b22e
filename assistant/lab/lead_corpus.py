"""An archive's opening leads, held in memory for training and measuring the screen."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from assistant import formats
from assistant.bridge import Board, Player
from assistant.collusion.eligibility import record_fault
from assistant.collusion.lead_view import Leads
from assistant.collusion.names import player_key
from assistant.errors import UnreadableError

Pair = tuple[str, ...]


@dataclass(frozen=True)
class LeadCorpus:
    leads: Leads
    pair: NDArray[np.int64]
    """Each lead's defenders, as a place in `pairs`; -1 unless both are named people."""
    pairs: list[Pair]


def read_leads(sources: Sequence[Path], on_progress: Callable[[int, int], None]) -> LeadCorpus:
    boards = (
        board
        for board in formats.read(sources, on_progress)
        if isinstance(board, Board) and not record_fault(board)
    )
    batches: list[Leads] = []
    places: dict[Pair, int] = {}
    pair: list[int] = []
    while batch := list(islice(boards, 4096)):
        batches.append(Leads.of(batch))
        for defenders in map(_defenders, batch):
            pair.append(places.setdefault(defenders, len(places)) if defenders else -1)
    if not batches:
        raise UnreadableError("None of these records has a deal, an auction and an opening lead.")
    return LeadCorpus(Leads.joined(batches), np.array(pair), list(places))


def read_pairs(path: Path) -> set[Pair]:
    """Pairs from a text file with two one-word names a line."""
    lines = path.read_text(encoding="utf-8").splitlines()
    return {pair for line in lines if (pair := _pair(map(Player, line.split())))}


def _defenders(board: Board) -> Pair | None:
    assert board.declarer
    return _pair(board.players[seat] for seat in board.declarer.lho.side.seats)


def _pair(players: Iterable[Player | None]) -> Pair | None:
    keys = [key for player in players if (key := player_key(player))]
    return tuple(sorted(keys)) if len(keys) == 2 else None
