"""Which card to play, from what its player can see.

The nets give each card's risk, and how many would play it. With time, the solver tries every card
on layouts that fit the play so far, and its findings come to outweigh the nets'.
"""

from __future__ import annotations

import asyncio
import contextlib
import math
from collections.abc import AsyncGenerator, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from assistant.advice.card_reasons import purpose_of
from assistant.advice.plan import Plan, plan_for
from assistant.advice.simulation import Estimate
from assistant.bridge import Board, Card, Position, Seat
from assistant.dealing.layouts import deal_of
from assistant.errors import SolverTimeoutError
from assistant.human.playing import CardOdds, PlayView
from assistant.human.systems import Systems
from assistant.solver import SolverPool
from models.tricks.features import GONE, promoted
from models.tricks.net import load_trick_net

LAYOUTS = 300
_SECONDS_A_REPORT = 0.5
_NET_WORTH = 20  # solved layouts that say as much as the nets' risks do
_GLANCED = 64  # layouts, on which the trick net values a lead to a later trick
_GLANCE_SHARE = 0.75  # of that lead's risk
_FOR_THE_FIELD = 0.04  # tricks for each factor of e in a card's chance
_FOR_THE_CONTRACT = 2.0  # tricks: what making or beating it adds, at IMPs
_SETTLED = 60  # layouts on which the leading card was never beaten


@dataclass(frozen=True, slots=True)
class CardOption:
    card: Card
    equals: tuple[Card, ...]
    """With `card`, all that touch it in the hand, and so would do the same."""
    chance: float
    """The share of experts who would play one of those."""
    risk: float
    """The chance that it costs a trick, double dummy, for all that the player knows."""
    tricks: Estimate | None
    """For the player's side in all, double dummy, if any layouts were solved."""
    succeeds: Estimate | None
    """Likewise, the chance of making the contract, or for a defender of beating it."""


@dataclass(frozen=True, slots=True)
class CardAdvice:
    seat: Seat
    """Whose card it is."""
    player: Seat
    """Declarer, for dummy's cards."""
    options: tuple[CardOption, ...]
    """Best first."""
    reason: str
    plan: Plan | None
    """Declarer's, at the first trick and when on lead, if there was time to think."""
    layouts: int
    """How many were solved."""
    final: bool

    @property
    def card(self) -> Card:
        return self.options[0].card


class Choice:
    """The cards of one turn, and what has been found of them so far."""

    def __init__(self, view: PlayView, at_matchpoints: bool) -> None:
        self.view, self._at_matchpoints = view, at_matchpoints
        self.groups = {
            max(run, key=lambda card: view.cards[card].chosen): run for run in _runs(view)
        }
        """Each run of touching cards, under the one that is usual from it."""
        is_later_lead = view.play and len(view.play) % 4 == 0
        odds = _glanced(view) if is_later_lead and len(self.groups) > 1 else view.cards
        self._odds = [_pooled([odds[card] for card in run]) for run in self.groups.values()]
        self._tricks: list[list[int]] = []
        self._is_declarer = view.player is view.declarer
        needed = view.contract.tricks_needed
        self._target = needed if self._is_declarer else 14 - needed

    @property
    def solved(self) -> int:
        return len(self._tricks)

    def losses(self) -> dict[Card, float]:
        """What each card is expected to give up, in tricks, against seeing all the cards."""
        tricks = np.array(self._tricks, float).reshape(-1, len(self.groups))
        lost = (tricks.max(1, keepdims=True) - tricks).sum(0)
        blended = lost + _NET_WORTH * np.array([odds.costs for odds in self._odds])
        return dict(zip(self.groups, (blended / (len(tricks) + _NET_WORTH)).tolist(), strict=True))

    def options(self) -> tuple[CardOption, ...]:
        tricks = np.array(self._tricks, int).reshape(-1, len(self.groups))
        costly = (tricks < tricks.max(1, initial=0, keepdims=True)).sum(0)
        succeeds, weight, losses = tricks >= self._target, len(tricks) + _NET_WORTH, self.losses()
        stake = 0 if self._at_matchpoints else _FOR_THE_CONTRACT
        merits, options = {}, []
        for column, (card, odds) in enumerate(zip(self.groups, self._odds, strict=True)):
            merits[card] = stake * succeeds[:, column].sum() / weight - losses[card]
            merits[card] += _FOR_THE_FIELD * math.log(odds.chosen + 1e-4)
            risk = float(costly[column] + _NET_WORTH * odds.costs) / weight
            found = [
                Estimate.of(each[:, column]) if len(each) else None for each in (tricks, succeeds)
            ]
            options.append(CardOption(card, self.groups[card], odds.chosen, risk, *found))
        return tuple(sorted(options, key=lambda option: -merits[option.card]))

    async def solve(self, solvers: SolverPool, count: int, seed: int) -> None:
        """Try every card on so many layouts, or until cancelled."""
        view = self.view
        waiting = iter(await asyncio.to_thread(view.layouts, count, np.random.default_rng(seed)))

        async def work() -> None:
            for layout in waiting:
                at = Position(deal_of(layout), view.contract.strain, view.declarer.lho, view.play)
                with contextlib.suppress(SolverTimeoutError):
                    values = await solvers.values(at, bulk=True)
                    self._tricks.append([values[card] for card in self.groups])
                if self.solved == _SETTLED and self._is_settled():
                    list(waiting)

        workers = [asyncio.create_task(work()) for _ in range(solvers.size)]
        try:
            await asyncio.gather(*workers)
        finally:
            for worker in workers:
                worker.cancel()

    def _is_settled(self) -> bool:
        column = list(self.groups).index(self.options()[0].card)
        return all(row[column] == max(row) for row in self._tricks)


async def advise_card(
    board: Board,
    systems: Systems,
    solvers: SolverPool,
    *,
    seconds: float,
    at_matchpoints: bool = False,
    layouts: int = LAYOUTS,
    seed: int = 0,
) -> AsyncGenerator[CardAdvice]:
    """The net's card at once, and then twice a second as the solver works."""
    clock = asyncio.get_running_loop().time
    deadline = clock() + seconds
    choice = await asyncio.to_thread(lambda: Choice(PlayView(board, systems), at_matchpoints))
    view, made = choice.view, len(board.play)
    plans = seconds > 0 and view.player is view.declarer and (made < 4 or made % 4 == 0)
    plan = await asyncio.to_thread(plan_for, board) if plans else None

    def advice(final: bool) -> CardAdvice:
        options = choice.options()
        reason = _reason(view, options)
        return CardAdvice(view.seat, view.player, options, reason, plan, choice.solved, final)

    final = seconds <= 0 or len(choice.groups) == 1
    yield advice(final)
    if final:
        return
    left = deadline - clock()
    await solvers.start()
    deadline = clock() + left
    solving = asyncio.create_task(choice.solve(solvers, layouts, seed))
    try:
        while not final:
            await asyncio.wait([solving], timeout=min(_SECONDS_A_REPORT, deadline - clock()))
            if solving.done():
                solving.result()
            final = solving.done() or clock() >= deadline
            yield advice(final)
    finally:
        solving.cancel()


def _runs(view: PlayView) -> Iterator[tuple[Card, ...]]:
    gone = set(view.play[: len(view.play) // 4 * 4])
    run: list[Card] = []
    for card in sorted(view.cards):
        if run and (card.suit is not run[-1].suit or not gone >= set(range(run[-1] + 1, card))):
            yield tuple(run)
            run = []
        run.append(card)
    yield tuple(run)


def _glanced(view: PlayView) -> dict[Card, CardOdds]:
    """The leader's cards, with risks that lean on the trick net's values for the likely endings."""
    layouts = view.layouts(_GLANCED, np.random.default_rng(0))
    layouts[:, view.play] = GONE
    endings = promoted(layouts.reshape(-1, 4, 13))
    places = np.flatnonzero(endings[0] == view.seat)  # promoted cards keep their order
    _, costs = load_trick_net().glance(endings, np.full(_GLANCED, view.contract.strain), places)
    risks = dict(zip(sorted(view.cards), costs.clip(max=1).mean(axis=0).tolist(), strict=True))
    return {
        card: CardOdds(odds.chosen, odds.costs + _GLANCE_SHARE * (risks[card] - odds.costs))
        for card, odds in view.cards.items()
    }


def _pooled(equals: Sequence[CardOdds]) -> CardOdds:
    """The net has seen most of the card that is usually played, so that one's risk counts most."""
    chosen = sum(each.chosen for each in equals)
    weights = [each.chosen + 0.01 for each in equals]
    return CardOdds(chosen, float(np.average([each.costs for each in equals], weights=weights)))


def _reason(view: PlayView, options: Sequence[CardOption]) -> str:
    best, *others = options
    if not others:
        return "It is the only card." if len(best.equals) == 1 else "The cards are all equals."
    purpose, rival = purpose_of(view, best.card), max(others, key=lambda each: each.chance)
    if best.chance < rival.chance:
        why = "it does worse on the likely layouts" if best.tricks else "it is riskier"
        usual = f"More experts would play the {rival.card.symbol}"
        return f"{purpose} {usual}, but {why}."
    return f"{purpose} {best.chance:.0%} of experts would do the same."
