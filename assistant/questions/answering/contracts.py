"""The double-dummy table and par, whether a contract makes, and which to be in."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import dataclass

from assistant.advice import contracts
from assistant.advice.contracts import Prospect
from assistant.advice.prediction import predict
from assistant.bridge import STRAINS, Contract, Deal, Seat, TrickTable
from assistant.bridge.contract import GAME_LEVELS
from assistant.display import phrases
from assistant.display.text import count
from assistant.errors import IncompleteError, SolverTimeoutError
from assistant.evaluation.counts import work
from assistant.human.knowledge import PlayerKnowledge
from assistant.questions import queries as q
from assistant.questions.answer import Answer, Table, either, percent, simulation_note, with_error
from assistant.questions.context import Context, assumptions


@dataclass(frozen=True, slots=True)
class KnownTricks:
    table: TrickTable
    caveat: str | None = None
    """Why the table is only a prediction."""

    @property
    def notes(self) -> tuple[str, ...]:
        return (self.caveat,) if self.caveat else ()


async def best_known_tricks(context: Context) -> KnownTricks:
    """The exact table if the cards and the time allow, and otherwise the net's."""
    board = context.board
    caveat = "These are predictions, over many layouts of the unknown cards."
    if board.deal.is_ending:
        return KnownTricks((await context.solvers.solve(board)).tricks)
    if board.deal.is_complete:
        try:
            return KnownTricks((await context.solvers.solve(board)).tricks)
        except SolverTimeoutError as error:
            caveat = f"{error} This is the net's prediction."
    [prediction] = await asyncio.to_thread(predict, [board.deal])
    return KnownTricks(prediction.tricks, caveat)


async def tricks(query: q.Tricks, context: Context) -> AsyncGenerator[Answer]:
    seats, strain = context.seats(query.who), query.strain
    known = await best_known_tricks(context)
    if strain:
        takers = {n: [s for s in seats if known.table[s, strain] == n] for n in range(13, -1, -1)}
        parts = [f"{count(n, 'trick')} for {either(who)}" for n, who in takers.items() if who]
        yield Answer(f"Declaring in {strain.symbol}: {'; '.join(parts)}.", notes=known.notes)
    else:
        rows = ([seat.label, *(known.table[seat, each] for each in STRAINS)] for seat in seats)
        table = Table.of(["Declarer", *(each.symbol for each in STRAINS)], rows)
        yield Answer("Tricks with best play all round.", (table,), known.notes)


async def par(_: q.WhatIsPar, context: Context) -> AsyncGenerator[Answer]:
    board = context.board
    board.deal.whole_hands()
    try:
        found = (await context.solvers.solve(board)).par
    except SolverTimeoutError as error:
        [prediction] = await asyncio.to_thread(predict, [board.deal])
        found = await context.solvers.par(board, prediction.tricks)
        notes = [f"{error} This is par for the net's predicted tricks."]
    else:
        notes = []
    if board.score_ns is not None:
        notes.append(f"At the table: {phrases.result(board)}.")
    yield Answer(f"Par: {phrases.par(found, board)}.", notes=tuple(notes), result=found)


def can_make(query: q.CanMake, context: Context) -> AsyncGenerator[Answer]:
    board = context.board
    contract, who = (
        (query.contract, query.who) if query.contract else (board.contract, board.declarer)
    )
    if not contract:
        raise IncompleteError('This board has no contract, so name one: "can north make 4S".')
    if board.deal.is_complete:
        if query.assuming:
            raise IncompleteError("All four hands are known, so there is nothing to assume.")
        return _exactly(contract, context.seats(who), context)
    if not any(len(hand) == 13 for hand in board.deal.known.values()):
        raise IncompleteError("That needs at least one hand of thirteen cards.")
    knowledge = PlayerKnowledge(
        board.deal, board.auction, board.vulnerability, assumptions(query.assuming)
    )
    declarers = context.seats(who) if who else tuple(board.deal.known)
    return _simulated(knowledge, declarers, contract, context)


async def _exactly(
    contract: Contract, seats: tuple[Seat, ...], context: Context
) -> AsyncGenerator[Answer]:
    known = await best_known_tricks(context)
    taken = {seat: known.table[seat, contract.strain] for seat in seats}
    most = max(taken.values())
    best = either(seat for seat in seats if taken[seat] == most)
    makes = most >= contract.tricks_needed
    fate = f"makes by {best}" if makes else f"by {best} is down {contract.tricks_needed - most}"
    verdict = f"{contract.symbol} {fate}, with {count(most, 'trick')}."
    words = ("Probably", "Probably not") if known.caveat else ("Yes", "No")
    # Nobody was named when all four seats are asked about, so "yes" could be the opponents'.
    opening = "" if makes and len(seats) == 4 else f"{words[not makes]}. "
    others = [f"{seat.label} {tricks}" for seat, tricks in taken.items() if tricks != most]
    notes = [f"Tricks for other declarers: {', '.join(others)}."] if others else []
    yield Answer(opening + verdict, notes=(*notes, *known.notes))


async def can_make_game(query: q.CanMakeGame, context: Context) -> AsyncGenerator[Answer]:
    known, seats = await best_known_tricks(context), context.seats(query.who)
    making = []
    for strain, game in zip(STRAINS, GAME_LEVELS, strict=True):
        most = max(known.table[seat, strain] for seat in seats)
        if most - 6 >= (6 if query.slam else game):
            contract = Contract(most - 6 if query.slam else game, strain)
            able = [seat for seat in seats if known.table[seat, strain] >= contract.tricks_needed]
            making.append(f"{contract.symbol} by {either(able)}")
    zone = "slam" if query.slam else "game"
    whose = f" for {either(seats)}" if len(seats) < 4 else ""
    headline = f"A {zone} makes: {'; '.join(making)}." if making else f"No {zone} makes{whose}."
    yield Answer(headline, notes=known.notes)


def best_contract(query: q.BestContract, context: Context) -> AsyncGenerator[Answer]:
    board = context.board
    asked, known = {seat.side for seat in context.seats(query.who)}, board.deal.known
    sides = [side for side in asked if all(len(known.get(seat, ())) == 13 for seat in side.seats)]
    if not sides:
        raise IncompleteError("Contract advice needs both of a side's hands, whole.")
    side = max(sorted(sides), key=lambda side: sum(work(known[seat]) for seat in side.seats))
    seen = Deal.of({seat: known[seat] for seat in side.seats})
    knowledge = PlayerKnowledge(seen, None, board.vulnerability, assumptions(query.assuming))
    note = f"From {side}'s cards alone, undoubled, against best defence."
    return _simulated(knowledge, side.seats, None, context, note)


async def _simulated(
    knowledge: PlayerKnowledge,
    declarers: tuple[Seat, ...],
    contract: Contract | None,
    context: Context,
    *notes: str,
) -> AsyncGenerator[Answer]:
    advice = contracts.advise_contract(
        knowledge,
        declarers,
        context.solvers,
        contract=contract,
        seconds=context.seconds,
        layouts=context.layouts or contracts.LAYOUTS,
        seed=context.seed,
    )
    if not knowledge.vulnerability:
        notes += ("The scores are for a side that is not vulnerable.",)
    async with aclosing(advice):
        async for prospects in advice:
            best, progress = prospects.options[0], prospects.progress
            score = f"{best.score.mean:+z.0f}"
            headline = (
                f"{'' if contract else 'Best is '}{best.contract.symbol} by {best.declarer.label}: "
                f"it makes {best.makes.mean:.0%} of the time, and averages {score}."
            )
            table = Table.of(["Contract", "Makes", "Tricks", "Score"], map(_row, prospects.options))
            told = (*notes, simulation_note(progress))
            yield Answer(headline, (table,), told, final=progress.final, result=prospects)


def _row(prospect: Prospect) -> list[str]:
    return [
        f"{prospect.contract.symbol} {prospect.declarer}",
        percent(prospect.makes),
        f"{prospect.tricks.mean:.1f}",
        with_error(prospect.score, "+z.0f"),
    ]
