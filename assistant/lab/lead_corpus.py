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
from assistant.collusion.eligibility import OpeningLead, opening_lead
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
    found = (
        (lead, _pair(board.players[seat] for seat in lead.leader.side.seats))
        for board in formats.read(sources, on_progress)
        if isinstance(board, Board) and isinstance(lead := opening_lead(board), OpeningLead)
    )
    batches: list[Leads] = []
    places: dict[Pair, int] = {}
    pair: list[int] = []
    while batch := list(islice(found, 4096)):
        batches.append(Leads.of([lead for lead, _ in batch]))
        pair += [places.setdefault(names, len(places)) if names else -1 for _, names in batch]
    if not batches:
        raise UnreadableError("None of these records has a deal, an auction and an opening lead.")
    return LeadCorpus(Leads.joined(batches), np.array(pair), list(places))


def read_pairs(path: Path) -> set[Pair]:
    """Pairs from a text file with two one-word names a line."""
    lines = path.read_text(encoding="utf-8").splitlines()
    return {pair for line in lines if (pair := _pair(map(Player, line.split())))}


def _pair(players: Iterable[Player | None]) -> Pair | None:
    keys = [key for player in players if (key := player_key(player))]
    return tuple(sorted(keys)) if len(keys) == 2 else None
