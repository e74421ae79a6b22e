"""The questions that the solver answers, and a memory of its answers."""

from __future__ import annotations

import json
import os
from collections import OrderedDict, defaultdict
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Self

from assistant.bridge import (
    DECK,
    SEATS,
    STRAINS,
    Board,
    Card,
    Contract,
    Par,
    ParContract,
    Position,
    Risk,
    Seat,
    Strain,
    TrickTable,
    Vulnerability,
)
from assistant.errors import SolverError, SolverTimeoutError
from assistant.solver import worker
from assistant.system.processes import Purpose
from assistant.system.workers import Workers

SOLVER_SECONDS = 30.0
_MOST_WORKERS = 8  # each takes about 200 MB
_REMEMBERED = 8192
_SOLVER = Purpose("The solver", SolverError)
_GRACE_SECONDS = 1.0


@dataclass(frozen=True, slots=True)
class Solution:
    tricks: TrickTable
    par: Par


class SolverPool:
    """Solves up to `size` deals at once. `bulk` work waits while any other question does.

    Each question raises `SolverTimeoutError` once a worker has spent `seconds` on it, and
    `SolverError` if the worker dies.
    """

    def __init__(self, size: int | None = None) -> None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        self.size = size or min(cores or 1, _MOST_WORKERS)
        self._workers = Workers(self.size, _SOLVER, worker.prepare, grace=_GRACE_SECONDS)
        self._answers: OrderedDict[str, Any] = OrderedDict()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def solve(
        self, board: Board, seconds: float = SOLVER_SECONDS, *, bulk: bool = False
    ) -> Solution:
        """The table and par. Unless the board says, North deals and nobody is vulnerable.

        An ending has a table, with declarer's left-hand opponent on lead, and an empty par.
        Raises `IncompleteError` unless all four hands are known.
        """
        if board.deal.is_ending:  # DDS's own table would count from thirteen tricks
            starts = (Position(board.deal, strain, s.lho) for strain in STRAINS for s in SEATS)
            asked = (self.tricks(at, at.leader.after(3), seconds, bulk=bulk) for at in starts)
            return Solution(TrickTable(tuple([await each for each in asked])), Par(0, ()))
        board.deal.whole_hands()
        reply = await self._ask(["table", str(board.deal), *_conditions(board)], seconds, bulk)
        tricks = TrickTable(tuple(reply["tricks"]))
        return Solution(tricks, _par(reply, tricks))

    async def par(self, board: Board, tricks: TrickTable) -> Par:
        """Par if the board had these tricks."""
        request = ["par", tricks.tricks, *_conditions(board)]
        return _par(await self._ask(request, SOLVER_SECONDS, False), tricks)

    async def values(
        self, position: Position, seconds: float = SOLVER_SECONDS, *, bulk: bool = False
    ) -> dict[Card, int]:
        """For each legal card, all the tricks that its side then ends with, past ones too."""
        return await self._values(position, True, seconds, bulk)

    async def tricks(
        self, position: Position, seat: Seat, seconds: float = SOLVER_SECONDS, *, bulk: bool = False
    ) -> int:
        """All the tricks that this seat's side ends with. Quicker than `values`."""
        if not position.tricks_left:
            return position.tricks_won(seat)
        best = max((await self._values(position, False, seconds, bulk)).values())
        total = len(position.winners) + position.tricks_left
        return best if seat.side is position.to_play.side else total - best

    async def slips(
        self, played: Position, seconds: float = SOLVER_SECONDS, *, bulk: bool = False
    ) -> list[int]:
        """The tricks that each card played so far cost its side. Needs all 52 cards."""
        masks = [hand.mask for hand in played.deal.whole_hands()]
        request = ["play", masks, played.strain, played.leader, played.played]
        values = await self._ask(request, seconds, bulk)
        costs = [abs(after - before) for before, after in pairwise(values)]
        return costs + [0] * (len(played.played) - len(costs))  # the last trick is forced

    async def quiet(self) -> None:
        """Wait until nobody has a question for the solver."""
        await self._workers.quiet()

    async def close(self) -> None:
        await self._workers.close()

    async def _values(
        self, position: Position, every_card: bool, seconds: float, bulk: bool
    ) -> dict[Card, int]:
        if not position.tricks_left:
            return {}
        player, trick = position.to_play, position.trick
        masks = [hand.mask for hand in position.hands]
        request = ["cards", masks, position.strain, player.after(-len(trick)), trick, every_card]
        won = position.tricks_won(player)
        reply = await self._ask(request, seconds, bulk)
        return {DECK[card]: won + tricks for card, tricks in sorted(reply)}

    async def _ask(self, request: list[object], seconds: float, bulk: bool) -> Any:
        line = json.dumps(request)
        if line not in self._answers:
            try:
                reply = await self._workers.ask(worker.answer, line, seconds=seconds, bulk=bulk)
            except TimeoutError:
                late = f"The solver did not finish within {seconds:g} s."
                raise SolverTimeoutError(late) from None
            self._answers[line] = reply
        self._answers.move_to_end(line)
        if len(self._answers) > _REMEMBERED:
            self._answers.popitem(last=False)
        return self._answers[line]


def _conditions(board: Board) -> tuple[int, str]:
    return board.dealer or Seat.NORTH, str(board.vulnerability or Vulnerability.NONE)


def _par(reply: dict[str, Any], table: TrickTable) -> Par:
    declarers = defaultdict(list)
    for level, strain, seat in reply["contracts"]:
        tricks = table[Seat(seat), Strain(strain)]
        risk = Risk.DOUBLED if tricks < level + 6 else Risk.UNDOUBLED
        declarers[Contract(level, Strain(strain), risk), tricks].append(Seat(seat))
    contracts = tuple(
        ParContract(contract, tuple(sorted(seats)), tricks)
        for (contract, tricks), seats in declarers.items()
    )
    return Par(reply["par_ns"], contracts)
