"""Lead advice against the leads that experts made, and the net's bias within a problem."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Sequence
from contextlib import aclosing
from dataclasses import dataclass
from functools import partial

import numpy as np

from assistant.advice import leads
from assistant.advice.leads import LeadProblem
from assistant.advice.simulation import Estimate
from assistant.bridge import Board, Deal
from assistant.collusion.screen import Screen
from assistant.human.knowledge import PlayerKnowledge
from assistant.solver import SolverPool

_BIAS_LAYOUTS = 100


@dataclass(frozen=True)
class LeadRecord:
    """Tricks given away on the real deal, double dummy."""

    boards: int
    advised: Estimate
    at_table: Estimate
    difference: Estimate
    advised_safe: float
    """The share of boards on which it gave away none."""
    at_table_safe: float


def problem_of(board: Board) -> LeadProblem:
    """What the leader of a played board had to go on."""
    assert board.auction
    assert board.contract
    assert board.declarer
    leader, vulnerability = board.declarer.lho, board.vulnerability
    hand = board.deal.known[leader]
    knowledge = PlayerKnowledge(Deal.of({leader: hand}), board.auction, vulnerability)
    experts = Screen.load().field_leads(hand, board.auction, vulnerability)
    return LeadProblem(knowledge, board.contract, board.declarer, experts)


async def compare_leads(
    boards: Sequence[Board], solvers: SolverPool, layouts: int, on_progress: Callable[[float], None]
) -> LeadRecord:
    """The nets' first answer, with no help from the solver."""
    lost = []
    for number, board in enumerate(boards):
        problem = problem_of(board)
        simulation, solved = await asyncio.gather(
            asyncio.to_thread(leads.simulate, problem, layouts, number),
            leads.solve_leads(problem, solvers, board.deal),
        )
        tricks = dict(zip(problem.cards, solved, strict=True))
        advised = leads.options(problem, simulation)[0].card
        lost.append([max(solved) - tricks[card] for card in (advised, board.play[0])])
        on_progress(number / len(boards))
    ours, theirs = np.array(lost).T
    advised_loss, table_loss, difference = map(Estimate.of, (ours, theirs, ours - theirs))
    safe = (float((losses == 0).mean()) for losses in (ours, theirs))
    return LeadRecord(len(boards), advised_loss, table_loss, difference, *safe)


async def net_bias(
    boards: Sequence[Board], solvers: SolverPool, on_progress: Callable[[float], None]
) -> float:
    """How far the net's mean tricks for a lead are from the solver's, in standard deviations.

    The root mean square over these boards' problems, less what their few layouts add by chance.
    """
    squares = []
    for number, board in enumerate(boards):
        problem = problem_of(board)
        simulation = leads.simulate(problem, _BIAS_LAYOUTS, number)
        solve = partial(leads.solve_leads, problem, solvers)
        async with aclosing(simulation.refine(solve, np.inf, at_once=solvers.size)) as reports:
            async for _ in reports:
                on_progress(number / len(boards))
        mistakes = simulation.tricks - simulation.guessed
        excess = mistakes.mean(0) ** 2 - mistakes.var(0) / (_BIAS_LAYOUTS - 1)
        squares.append(excess.mean() / simulation.tricks.var(0).mean())
    return float(np.sqrt(max(0, np.mean(squares))))
