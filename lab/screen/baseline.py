"""The usual yardstick, as a rival: the share of a pair's leads that cost no trick."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from assistant.bridge import DECK, SUITS, Deal, Hand, Position
from assistant.collusion.probes import OPENING_LEAD
from assistant.collusion.screen import TrainedProbe
from assistant.human.board_arrays import BoardArrays
from assistant.human.leads import standard_card
from assistant.solver import SolverPool
from lab.screen.careers import NIGHT, boards_needed
from lab.screen.cheats import Cheat, Watched
from models.choices import Flags

LONGEST = 40_000
"""The most boards that the baseline is given."""

_PAIRS = 1000
_PATIENCE = 3600  # seconds: one freak deal must not end a long run


@dataclass(frozen=True)
class Rival:
    honest: float
    cheating: float
    """Shares of leads that cost no trick."""
    boards: int | None
    """That it takes to send 80% of the cheats to review."""


class Baseline:
    def __init__(self, trained: TrainedProbe, tables: BoardArrays) -> None:
        self._tables, self._watched = tables, Watched.of(trained, tables)
        assert trained.probe is OPENING_LEAD
        self._safe: Flags = np.zeros((len(self._watched.players), 5), bool)
        """(leads, 5): for the standard card of each suit, and then for the card that was led."""

    async def solve(self, solvers: SolverPool, on_progress: Callable[[float], None]) -> None:
        for row, table in enumerate((self._watched.players // 4).tolist()):
            auction = self._tables.auctions[table]
            assert auction.contract
            assert auction.declarer
            deal = Deal(tuple(map(Hand, self._tables.masks[table].tolist())))
            strain, leader = auction.contract.strain, auction.declarer.lho
            tricks = await solvers.values(Position(deal, strain, leader), _PATIENCE, bulk=True)
            hand, led = deal.known[leader], DECK[self._tables.play[table, 0]]
            cards = [standard_card(hand, s, strain) if hand.holding(s) else led for s in SUITS]
            self._safe[row] = [tricks[card] == max(tricks.values()) for card in (*cards, led)]
            on_progress(row / len(self._safe))

    def against(self, cheat: Cheat, random: np.random.Generator) -> Rival:
        """The best test that the share allows, at the false-alarm rate of `review`.

        It is told both true shares, and that all honest pairs are equally good.
        """
        wished, rows = cheat.wishes(self._watched, random), np.arange(len(self._safe))
        honest = float(self._safe[:, -1].mean())
        acting = self._safe[rows, np.where(wished == self._watched.choices.chosen, -1, wished)]
        cheating = float(honest + cheat.rate * (acting.mean() - honest))
        if not honest < cheating < 1:
            return Rival(honest, cheating, None)
        leads = random.binomial(NIGHT, 0.5, (_PAIRS, LONGEST // NIGHT))
        safe = random.binomial(leads, cheating)
        odds = np.log10([cheating / honest, (1 - cheating) / (1 - honest)])
        evidence = (safe * odds[0] + (leads - safe) * odds[1]).cumsum(1)
        return Rival(honest, cheating, boards_needed(np.maximum.accumulate(evidence, axis=1)))
