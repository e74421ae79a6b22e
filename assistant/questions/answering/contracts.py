"""Whether a contract makes, and which to be in."""

from __future__ import annotations

from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import replace

from assistant.advice import contracts
from assistant.advice.contracts import Prospect
from assistant.bridge import STRAINS, Contract, Deal, Seat
from assistant.bridge.contract import GAME_LEVELS
from assistant.display.text import count
from assistant.errors import IncompleteError
from assistant.evaluation.counts import work
from assistant.human.knowledge import PlayerKnowledge
from assistant.questions.answer import Answer, Table
from assistant.questions.answering import wording
from assistant.questions.answering.tricks import best_known_tricks
from assistant.questions.context import Context, assumptions
from assistant.questions.language import queries as q


async def can_make(query: q.CanMake, context: Context) -> AsyncGenerator[Answer]:
    board = context.board
    contract, who = (
        (query.contract, query.who) if query.contract else (board.contract, board.declarer)
    )
    if not contract:
        raise IncompleteError('This board has no contract, so name one: "can north make 4S".')
    if board.deal.is_complete:
        if query.assuming:
            raise IncompleteError("All four hands are known, so there is nothing to assume.")
        yield await _exactly(contract, context.seats(who), context)
        return
    if not any(len(hand) == 13 for hand in board.deal.known.values()):
        raise IncompleteError("That needs at least one hand of thirteen cards.")
    knowledge = PlayerKnowledge(
        board.deal, board.auction, board.vulnerability, assumptions(query.assuming)
    )
    declarers = context.seats(who) if who else tuple(board.deal.known)
    async with aclosing(_simulated(knowledge, declarers, contract, context)) as answers:
        async for answer in answers:
            yield answer


async def _exactly(contract: Contract, seats: tuple[Seat, ...], context: Context) -> Answer:
    known = await best_known_tricks(context)
    taken = {seat: known.table[seat, contract.strain] for seat in seats}
    most = max(taken.values())
    best = wording.either(seat for seat in seats if taken[seat] == most)
    makes = most >= contract.tricks_needed
    fate = f"makes by {best}" if makes else f"by {best} is down {contract.tricks_needed - most}"
    verdict = f"{contract.symbol} {fate}, with {count(most, 'trick')}."
    words = ("Probably", "Probably not") if known.caveat else ("Yes", "No")
    # Nobody was named when all four seats are asked about, so "yes" could be the opponents'.
    opening = "" if makes and len(seats) == 4 else f"{words[not makes]}. "
    others = [f"{seat.label} {tricks}" for seat, tricks in taken.items() if tricks != most]
    notes = [f"Tricks for other declarers: {', '.join(others)}."] if others else []
    return Answer(opening + verdict, notes=(*notes, *known.notes))


async def can_make_game(query: q.CanMakeGame, context: Context) -> AsyncGenerator[Answer]:
    known, seats = await best_known_tricks(context), context.seats(query.who)
    making = []
    for strain, game in zip(STRAINS, GAME_LEVELS, strict=True):
        most = max(known.table[seat, strain] for seat in seats)
        if most - 6 >= (6 if query.slam else game):
            contract = Contract(most - 6 if query.slam else game, strain)
            able = [seat for seat in seats if known.table[seat, strain] >= contract.tricks_needed]
            making.append(f"{contract.symbol} by {wording.either(able)}")
    zone = "slam" if query.slam else "game"
    whose = f" for {wording.either(seats)}" if len(seats) < 4 else ""
    headline = f"A {zone} makes: {'; '.join(making)}." if making else f"No {zone} makes{whose}."
    yield Answer(headline, notes=known.notes)


async def best_contract(query: q.BestContract, context: Context) -> AsyncGenerator[Answer]:
    board = context.board
    asked, known = {seat.side for seat in context.seats(query.who)}, board.deal.known
    sides = [side for side in asked if all(len(known.get(seat, ())) == 13 for seat in side.seats)]
    if not sides:
        raise IncompleteError("Contract advice needs both of a side's hands, whole.")
    side = max(sorted(sides), key=lambda side: sum(work(known[seat]) for seat in side.seats))
    seen = Deal.of({seat: known[seat] for seat in side.seats})
    knowledge = PlayerKnowledge(seen, None, board.vulnerability, assumptions(query.assuming))
    note = f"From {side}'s cards alone, undoubled, against best defence."
    async with aclosing(_simulated(knowledge, side.seats, None, context)) as answers:
        async for answer in answers:
            yield replace(answer, notes=(note, *answer.notes))


async def _simulated(
    knowledge: PlayerKnowledge,
    declarers: tuple[Seat, ...],
    contract: Contract | None,
    context: Context,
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
    assumed = (
        [] if knowledge.vulnerability else ["The scores are for a side that is not vulnerable."]
    )
    async with aclosing(advice):
        async for prospects in advice:
            best, progress = prospects.options[0], prospects.progress
            score = f"{best.score.mean:+z.0f}"
            headline = (
                f"{'' if contract else 'Best is '}{best.contract.symbol} by {best.declarer.label}: "
                f"it makes {best.makes.mean:.0%} of the time, and averages {score}."
            )
            table = Table.of(["Contract", "Makes", "Tricks", "Score"], map(_row, prospects.options))
            notes = (*assumed, wording.simulated(progress))
            yield Answer(headline, (table,), notes, final=progress.final, result=prospects)


def _row(prospect: Prospect) -> list[str]:
    return [
        f"{prospect.contract.symbol} {prospect.declarer}",
        wording.percent(prospect.makes),
        f"{prospect.tricks.mean:.1f}",
        wording.with_error(prospect.score, "+z.0f"),
    ]
