"""The engine's speed as ratios to endplay's, on the same deals and cores in one run."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Awaitable
from dataclasses import dataclass

from assistant.advice import leads
from assistant.advice.leads import LeadProblem
from assistant.bridge import Board, Contract, Deal, Seat, Strain
from assistant.dealing.layouts import deal_of
from assistant.formats import read_auction
from assistant.human.knowledge import PlayerKnowledge
from assistant.solver import SolverPool, dds
from lab import peers
from lab.labels import deals_of, seeded_cards

_ROUNDS = 4  # taken in turn, so that a busy moment of the machine hits both sides


@dataclass(frozen=True)
class Race:
    """Seconds on the clock."""

    ours: float
    endplays: float


async def first_lead_answer(layouts: int) -> Race:
    """Dealing, valuing and ranking, against only solving the same layouts."""
    auction = read_auction("1NT P 3NT P P P", Seat.SOUTH)
    knowledge = PlayerKnowledge(Deal.parse("W:AJT32.JT832.32.2 - - -"), auction)
    problem = LeadProblem(knowledge, Contract(3, Strain.NOTRUMP), Seat.SOUTH)
    start = time.perf_counter()
    simulation = leads.simulate(problem, layouts, seed=0)
    leads.options(problem, simulation)
    ours = time.perf_counter() - start
    deals = [deal_of(layout) for layout in simulation.layouts]
    return Race(
        ours,
        await _timed(asyncio.to_thread(peers.solve_leads, deals, Strain.NOTRUMP, Seat.WEST)),
    )


async def bulk_tables(count: int, solvers: SolverPool) -> Race:
    """Through the pool, with par, against `calc_all_tables`. Both are warmed up first."""
    deals = deals_of(seeded_cards("benchmark", range(count + solvers.size)))

    def pooled(some: list[Deal]) -> Awaitable[object]:
        return asyncio.gather(*(solvers.solve(Board(deal=deal), bulk=True) for deal in some))

    await pooled(deals[count:])
    dds.solve_tables(deals[count:])
    ours = endplays = 0.0
    for turn in range(_ROUNDS):
        some = deals[turn:count:_ROUNDS]
        ours += await _timed(pooled(some))
        endplays += await _timed(asyncio.to_thread(dds.solve_tables, some))
    return Race(ours, endplays)


async def _timed(work: Awaitable[object]) -> float:
    start = time.perf_counter()
    await work
    return time.perf_counter() - start
