"""Which opening lead does best over the layouts that the leader could not rule out."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncGenerator, Mapping
from contextlib import aclosing
from dataclasses import dataclass
from functools import partial
from operator import attrgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from assistant.advice.simulation import Estimate, Progress, Simulation
from assistant.bridge import Card, Contract, Deal, Position, Seat, Suit, imps
from assistant.human.knowledge import PlayerKnowledge
from assistant.solver import SolverPool
from models.tricks.net import load_trick_net

LAYOUTS = 1000


@dataclass(frozen=True, slots=True)
class LeadOption:
    card: Card
    defeats: Estimate
    """The chance of beating the contract."""
    tricks: Estimate
    """The defence's."""
    imps: Estimate
    """Won on average against the field's leads."""
    matchpoints: Estimate
    """From 0 to 1, against the field's leads."""
    experts: float | None
    """The share of experts who would lead this suit; `None` without an auction."""


@dataclass(frozen=True, slots=True)
class LeadAdvice:
    options: tuple[LeadOption, ...]
    """Best first."""
    progress: Progress


@dataclass(frozen=True, slots=True)
class LeadProblem:
    knowledge: PlayerKnowledge
    """With the leader's hand in it."""
    contract: Contract
    declarer: Seat
    experts: Mapping[Suit, float] | None = None
    at_matchpoints: bool = False

    @property
    def cards(self) -> list[Card]:
        return list(self.knowledge.seen.known[self.declarer.lho])


async def advise_lead(
    problem: LeadProblem,
    solvers: SolverPool,
    *,
    seconds: float,
    layouts: int = LAYOUTS,
    seed: int = 0,
) -> AsyncGenerator[LeadAdvice]:
    """The nets' advice at once, then again as the solver replaces their values."""
    simulation = await asyncio.to_thread(simulate, problem, layouts, seed)
    solve = partial(solve_leads, problem, solvers)
    async with aclosing(simulation.refine(solve, seconds, at_once=solvers.size)) as reports:
        async for progress in reports:
            yield LeadAdvice(options(problem, simulation), progress)


def simulate(problem: LeadProblem, count: int, seed: int) -> Simulation:
    """The defence's tricks after each lead, by the net. Blocks."""
    random = np.random.default_rng(seed)
    dealt, basis = problem.knowledge.layouts(count, random)
    strains = np.full(len(dealt), problem.contract.strain)
    expected = 13 - load_trick_net().leads(dealt.reshape(-1, 4, 13), strains)[:, problem.cards]
    # Random rounding keeps the means. One draw serves all the cards of a layout, because the
    # net's doubt is about the layout, and would otherwise pass for a difference between cards.
    tricks = (expected + random.random((len(dealt), 1))).astype(np.int64).clip(0, 13)
    return Simulation(dealt, basis, tricks)


async def solve_leads(problem: LeadProblem, solvers: SolverPool, deal: Deal) -> list[int]:
    start = Position(deal, problem.contract.strain, problem.declarer.lho)
    values = await solvers.values(start, bulk=True)
    return [values[card] for card in problem.cards]


def options(problem: LeadProblem, simulation: Simulation) -> tuple[LeadOption, ...]:
    contract = problem.contract
    scores = -np.array(contract.scores(problem.declarer, problem.knowledge.vulnerability)[::-1])
    margins = np.subtract.outer(scores, scores)
    field = _field(problem, simulation.tricks.mean(axis=0))

    def against_field(award: NDArray[Any]) -> list[Estimate]:
        return simulation.estimate(lambda tricks: award[tricks[..., None], tricks[:, None]] @ field)

    found = map(
        LeadOption,
        problem.cards,
        simulation.estimate(lambda tricks: 13 - tricks < contract.tricks_needed),
        simulation.estimate(lambda tricks: tricks),
        against_field(np.vectorize(imps)(margins)),
        against_field((np.sign(margins) + 1) / 2),
        [problem.experts[card.suit] if problem.experts else None for card in problem.cards],
    )
    merit = attrgetter("matchpoints.mean" if problem.at_matchpoints else "imps.mean")
    return tuple(sorted(found, key=merit, reverse=True))


def _field(problem: LeadProblem, mean_tricks: NDArray[np.float64]) -> NDArray[np.float64]:
    """Each card's share of the field: it picks suits as experts do, and the best card of each."""
    shares = np.zeros(len(mean_tricks))
    suits = np.array([card.suit for card in problem.cards])
    for suit in set(map(Suit, suits.tolist())):
        best = np.where(suits == suit, mean_tricks, -1).argmax()
        shares[best] = problem.experts[suit] if problem.experts else 1
    return shares / float(shares.sum())
