"""The deep look at a whole club, a board at a time, behind whatever else the engine is asked."""

from __future__ import annotations

import asyncio
import contextlib
import uuid
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from assistant.bridge import Board, Position
from assistant.club import importing
from assistant.club.store import chores, looks, records
from assistant.club.store.connection import ClubFile, writing
from assistant.club.store.opening import open_club
from assistant.collusion.deep_look import explaining
from assistant.collusion.deep_look.results import Deepening
from assistant.errors import SolverTimeoutError
from assistant.solver import SolverPool

WORK = "deep look"
LEASE_SECONDS = 120
_BOARDS_A_PLAN = 500  # after which new imports and new levels get their say

_T = TypeVar("_T")


async def run(
    club: Path,
    solvers: SolverPool,
    turn: asyncio.Lock,
    limit: int | None,
    on_progress: Callable[[Deepening], object] | None,
) -> Deepening:
    """`turn` is shared by all of an engine's runs, so that together they use one core."""
    worker, looked = _Worker(club), 0
    try:
        while (queue := await asyncio.to_thread(worker.plan)) and looked != limit:
            for done, copy in enumerate(queue[:_BOARDS_A_PLAN]):
                if looked == limit:
                    return Deepening(looked, len(queue) - done)
                async with turn:
                    await solvers.quiet()
                    if not await worker.look(copy, solvers):
                        return Deepening(looked, len(queue) - done, elsewhere=True)
                looked += 1
                if on_progress:
                    on_progress(Deepening(looked, len(queue) - done - 1))
        return Deepening(looked, len(queue))
    finally:
        await worker.leave()


@dataclass
class _Worker:
    club: Path
    name: str = field(default_factory=lambda: uuid.uuid4().hex)
    has_asked: bool = False

    def plan(self) -> list[int]:
        with open_club(self.club) as db:
            importing.bring_up_to_date(db)
            return looks.waiting(db, explaining.model())

    async def look(self, copy: int, solvers: SolverPool) -> bool:
        """False if another program holds the lease."""
        self.has_asked = True
        if not await self._store(lambda db: chores.take(db, WORK, self.name, LEASE_SECONDS)):
            return False
        if board := await self._store(lambda db: records.read_copies(db, [copy]).get(copy)):
            found = await asyncio.to_thread(explaining.look_at, board, brief=True)
            slips = await tricks_given_away(board, solvers)

            def save(db: ClubFile) -> None:
                with writing(db):
                    if looks.save(db, copy, explaining.model(), found) and slips and board.declarer:
                        looks.record_slips(db, copy, board.declarer, slips)

            await self._store(save)
        return True

    async def leave(self) -> None:
        if self.has_asked and self.club.exists():
            await self._store(lambda db: chores.release(db, WORK, self.name))

    async def _store(self, job: Callable[[ClubFile], _T]) -> _T:
        def work() -> _T:
            with open_club(self.club) as db:
                return job(db)

        # A thread cannot be cancelled. Left running, it might take the lease after its release.
        task = asyncio.ensure_future(asyncio.to_thread(work))
        try:
            return await asyncio.shield(task)
        finally:
            await asyncio.wait([task])


async def tricks_given_away(board: Board, solvers: SolverPool) -> list[int] | None:
    """By each seat, double dummy. `None` unless the play was recorded beyond the first trick."""
    declarer = board.declarer
    if not (board.sound and board.deal.is_complete and board.contract and declarer):
        return None
    if len(board.play) <= 4:
        return None
    end = Position(board.deal, board.contract.strain, declarer.lho, board.play)
    leaders, tricks = (end.leader, *end.winners), [0] * 4
    with contextlib.suppress(SolverTimeoutError):
        for place, cost in enumerate(await solvers.slips(end, bulk=True)):
            seat = leaders[place // 4].after(place)
            tricks[declarer if seat is declarer.partner else seat] += cost
        return tricks
    return None
