"""Which opening lead does best over the layouts that the leader could not rule out."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncGenerator, Mapping, Sequence
from contextlib import aclosing
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from assistant.advice.simulation import Estimate, Progress, Simulation, Tricks
from assistant.bridge import Board, Card, Contract, Deal, Hand, Position, Seat, Suit, imps
from assistant.human.knowledge import PlayerKnowledge
from assistant.human.leads import LeadMethod, standard_leads
from assistant.human.playing import PlayView
from assistant.solver import SolverPool
from models.tricks.net import load_trick_net

LAYOUTS = 1000

ACE_FLATTERY = 0.15
"""The tricks that double dummy promises after an unsupported ace, and real defenders do not get."""
_ERRORS = 2
_TRIFLING_IMPS, _TRIFLING_MATCHPOINTS = 0.05, 0.005  # not worth misleading partner for


@dataclass(frozen=True, slots=True)
class LeadOption:
    """Its figures are double dummy."""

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
    rule: str | None
    """Such as "fourth best", if this is the conventional card of its suit."""
    is_suits_choice: bool
    """Whether this is the card to lead, if its suit is led."""


@dataclass(frozen=True, slots=True)
class LeadAdvice:
    options: tuple[LeadOption, ...]
    """Every card: the advised one, and then the rest from the best down."""
    progress: Progress

    @property
    def shortlist(self) -> list[LeadOption]:
        """A card for each suit, and the conventional one if the advice departs from it."""
        suit = self.options[0].card.suit
        return [o for o in self.options if o.is_suits_choice or (o.rule and o.card.suit is suit)]


@dataclass(frozen=True)
class LeadProblem:
    knowledge: PlayerKnowledge
    """With the leader's hand in it."""
    contract: Contract
    declarer: Seat
    at_matchpoints: bool = False
    methods: frozenset[LeadMethod] = frozenset()

    @property
    def hand(self) -> Hand:
        return self.knowledge.seen.known[self.declarer.lho]

    @property
    def cards(self) -> list[Card]:
        return list(self.hand)

    @cached_property
    def experts(self) -> Mapping[Card, float]:
        """The share of experts who would lead each card; none without an auction. Blocks."""
        known = self.knowledge
        if not known.auction:
            return {}
        board = Board(
            deal=known.seen,
            vulnerability=known.vulnerability,
            auction=known.auction,
            contract=self.contract,
            declarer=self.declarer,
        )
        return {card: odds.chosen for card, odds in PlayView(board, known.systems).cards.items()}

    def share(self, suit: Suit) -> float:
        return sum(share for card, share in self.experts.items() if card.suit is suit)

    @cached_property
    def conventional(self) -> Mapping[Card, str]:
        """A card for each suit, with its rule. Where the textbook allows several, the experts'."""
        found = {}
        for suit in sorted({card.suit for card in self.cards}):
            ranks = standard_leads(
                self.hand.holding(suit), suit, self.contract.strain, self.methods
            )
            rules = {Card.parse(f"{suit}{rank}"): rule for rank, rule in ranks.items()}
            experts = {} if self.methods else self.experts  # who lead by their own methods
            card = max(rules, key=lambda card: experts.get(card, 0))
            found[card] = rules[card]
        return found

    def is_unsupported_ace(self, card: Card) -> bool:
        return card.rank == "A" and self.hand.holding(card.suit)[1:2] not in ("", "K")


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
            yield LeadAdvice(await asyncio.to_thread(options, problem, simulation), progress)


def simulate(problem: LeadProblem, count: int, seed: int) -> Simulation:
    """The defence's tricks after each lead, by the net. Blocks."""
    random = np.random.default_rng(seed)
    dealt, basis = problem.knowledge.layouts(count, random)
    strains = np.full(len(dealt), problem.contract.strain)
    holders, cards = dealt.reshape(-1, 4, 13), np.array(problem.cards)
    expected = 13 - load_trick_net().leads(holders, strains, cards, is_rough=True)
    # Random rounding keeps the means. One draw serves all the cards of a layout, because the
    # net's doubt is about the layout, and would otherwise pass for a difference between cards.
    tricks = (expected + random.random((len(dealt), 1))).astype(np.int64).clip(0, 13)
    return Simulation(dealt, basis, tricks)


async def solve_leads(problem: LeadProblem, solvers: SolverPool, deal: Deal) -> list[int]:
    start = Position(deal, problem.contract.strain, problem.declarer.lho)
    values = await solvers.values(start, bulk=True)
    return [values[card] for card in problem.cards]


def options(problem: LeadProblem, simulation: Simulation) -> tuple[LeadOption, ...]:
    """As `LeadAdvice.options`. Blocks."""
    by_imps, by_matchpoints = (_Merit(problem, simulation, each) for each in (False, True))
    merit = by_matchpoints if problem.at_matchpoints else by_imps
    choices = [merit.in_place_of(card) for card in problem.conventional]
    advised = merit.among_suits(choices)
    found = map(
        LeadOption,
        problem.cards,
        simulation.estimate(lambda tricks: 13 - tricks < problem.contract.tricks_needed),
        simulation.estimate(lambda tricks: tricks),
        by_imps.estimates.values(),
        by_matchpoints.estimates.values(),
        [problem.share(card.suit) if problem.experts else None for card in problem.cards],
        map(problem.conventional.get, problem.cards),
        [card in choices for card in problem.cards],
    )
    return tuple(sorted(found, key=lambda o: (o.card == advised, merit.of(o.card)), reverse=True))


class _Merit:
    """What each lead wins against the field's, at one form of scoring."""

    def __init__(self, problem: LeadProblem, simulation: Simulation, matchpoints: bool) -> None:
        self._problem, self._simulation = problem, simulation
        declarers = problem.contract.scores(problem.declarer, problem.knowledge.vulnerability)
        margins = -np.subtract.outer(declarers[::-1], declarers[::-1])
        self._award = (np.sign(margins) + 1) / 2 if matchpoints else np.vectorize(imps)(margins)
        self._trifle = _TRIFLING_MATCHPOINTS if matchpoints else _TRIFLING_IMPS
        shares = problem.experts or dict.fromkeys(problem.conventional, 1.0)
        self._field = np.array([shares.get(card, 0) for card in problem.cards])
        self._field /= self._field.sum()
        found = simulation.estimate(lambda tricks: self._won(tricks, tricks))
        self.estimates = dict(zip(problem.cards, found, strict=True))

    def of(self, card: Card) -> tuple[float, float]:
        """For sorting. Of equal cards, the one that more experts lead."""
        return round(self.estimates[card].mean, 6), self._problem.experts.get(card, 0)

    def in_place_of(self, conventional: Card) -> Card:
        """That card, unless another of its suit is clearly better."""
        suit = (card for card in self._problem.cards if card.suit is conventional.suit)
        better = (card for card in suit if self._is_clearly_better(card, conventional))
        return max(better, key=self.of, default=conventional)

    def among_suits(self, cards: Sequence[Card]) -> Card:
        """Of the suits that no other is clearly better than, the one that most experts lead."""
        problem = self._problem
        return max(
            (c for c in cards if not any(self._is_clearly_better(other, c) for other in cards)),
            key=lambda c: (problem.share(c.suit), not problem.is_unsupported_ace(c), self.of(c)),
        )

    def _is_clearly_better(self, card: Card, other: Card) -> bool:
        """Layout for layout, since most of either's error is common to both."""
        if self.of(card)[0] <= self.of(other)[0]:
            return False
        ours, theirs = ([self._problem.cards.index(each)] for each in (card, other))
        flattery = ACE_FLATTERY * self._problem.is_unsupported_ace(card)

        def gain(tricks: Tricks) -> NDArray[Any]:
            taken = tricks[:, ours]
            won, slipped = self._won(taken, tricks), self._won((taken - 1).clip(0), tricks)
            return won - flattery * (won - slipped) - self._won(tricks[:, theirs], tricks)

        [found] = self._simulation.estimate(gain)
        return found.mean > max(_ERRORS * found.error, self._trifle)

    def _won(self, taken: Tricks, by_card: Tricks) -> NDArray[np.float64]:
        return np.asarray(self._award[taken[..., None], by_card[:, None]] @ self._field)
