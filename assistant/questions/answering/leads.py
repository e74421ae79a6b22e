"""Opening leads: with all the cards on view, and as the leader had to choose."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncGenerator, Collection, Mapping
from contextlib import aclosing
from dataclasses import dataclass, replace

from assistant.advice import leads
from assistant.advice.leads import LeadAdvice, LeadProblem
from assistant.advice.prediction import predict_leads
from assistant.bridge import DECK, SEATS, Board, Card, Contract, Deal, Position, Seat
from assistant.display import phrases
from assistant.display.text import count
from assistant.errors import IllegalError, IncompleteError, SolverTimeoutError
from assistant.human.experts import expert_leads
from assistant.human.knowledge import PlayerKnowledge
from assistant.questions import queries as q
from assistant.questions.answer import Answer, Table, percent, simulation_note, with_error
from assistant.questions.answering.contracts import best_known_tricks
from assistant.questions.context import Context, assumptions


async def every_lead(query: q.Leads, context: Context) -> AsyncGenerator[Answer]:
    if context.board.deal.is_complete:
        yield (await _exact_leads(query, context)).answer
        return
    async with aclosing(advice(q.WhatToLead(query.contract, query.declarer), context)) as answers:
        async for answer in answers:
            yield answer


@dataclass(frozen=True, slots=True)
class _ExactLeads:
    contract: Contract
    declarer: Seat
    taken: Mapping[Card, int]
    """Declarer's tricks after each lead."""
    answer: Answer


async def _exact_leads(query: q.Leads, context: Context) -> _ExactLeads:
    board = context.board
    contract, notes = _contract_meant(query.contract, board), []
    declarer = query.declarer or _declarer_at_table(contract, board)
    if not declarer:
        table = (await best_known_tricks(context)).table
        declarer = max(SEATS, key=lambda seat: table[seat, contract.strain])
        notes.append(f'{declarer.label} is the best declarer. For another, add "by" and the seat.')
    try:
        start = Position(board.deal, contract.strain, declarer.lho)
        values = await context.solvers.values(start)
        taken = {card: 13 - defence for card, defence in values.items()}
    except SolverTimeoutError as error:
        expected = await asyncio.to_thread(predict_leads, board.deal, declarer, contract.strain)
        taken = {card: round(tricks) for card, tricks in expected.items()}
        notes.append(f"{error} These are the net's predictions.")
    if board.play and board.play[0] in taken and _declarer_at_table(contract, board):
        notes.append(f"At the table the lead was the {board.play[0].symbol}.")
    by_tricks = {n: [card for card in taken if taken[card] == n] for n in sorted({*taken.values()})}
    rows = ([phrases.cards(cards), n, contract.outcome(n)] for n, cards in by_tricks.items())
    listing = Table.of([f"{declarer.lho.label} leads", "Tricks", "Result"], rows)
    answer = Answer(_verdict(contract, declarer, by_tricks), (listing,), tuple(notes))
    return _ExactLeads(contract, declarer, taken, answer)


def _verdict(contract: Contract, declarer: Seat, by_tricks: Mapping[int, list[Card]]) -> str:
    fewest, played = min(by_tricks), f"{contract.symbol} by {declarer.label}"
    if len(by_tricks) == 1:
        return f"Every lead leaves {played} with {count(fewest, 'trick')}."
    best = phrases.cards(by_tricks[fewest])
    if fewest < contract.tricks_needed:
        return f"Against {played} lead {best}: it goes down {contract.tricks_needed - fewest}."
    return f"No lead beats {played}, but {best} holds it to {count(fewest, 'trick')}."


async def advice(query: q.WhatToLead, context: Context) -> AsyncGenerator[Answer]:
    board = context.board
    problem = await asyncio.to_thread(_problem, query, board)
    stream = leads.advise_lead(
        problem,
        context.solvers,
        seconds=context.seconds,
        layouts=context.layouts or leads.LAYOUTS,
        seed=context.seed,
    )
    async with aclosing(stream):
        async for advised in stream:
            yield _advised(advised, problem, board)


def _problem(query: q.WhatToLead, board: Board) -> LeadProblem:
    contract, known = _contract_meant(query.contract, board), board.deal.known
    at_table = _declarer_at_table(contract, board)
    leader = query.leader or (next(iter(known)) if len(known) == 1 and not at_table else None)
    declarer = query.declarer or at_table or (leader.after(3) if leader else None)
    if not declarer:
        raise IncompleteError('Say who leads: "what should west lead against 3NT".')
    if query.leader not in (None, declarer.lho):
        raise IllegalError(f"{declarer.label} is declarer, so {declarer.lho.label} is on lead.")
    # An auction says nothing about a contract that it did not reach.
    auction = (
        board.auction if board.auction and board.auction.declarer is declarer is at_table else None
    )
    if not (auction or query.assuming):
        raise IncompleteError(
            'Lead advice needs the auction, or what it showed: "… assuming south 15-17 balanced".'
        )
    hand = known.get(declarer.lho)
    if hand is None or len(hand) != 13:
        seat = declarer.lho.label
        raise IncompleteError(f'{seat} is on lead, so give those thirteen cards as "{seat}: …".')
    knowledge = PlayerKnowledge(
        Deal.of({declarer.lho: hand}), auction, board.vulnerability, assumptions(query.assuming)
    )
    experts = expert_leads(hand, auction, board.vulnerability) if auction else None
    return LeadProblem(knowledge, contract, declarer, experts, query.at_matchpoints)


def _advised(advised: LeadAdvice, problem: LeadProblem, board: Board) -> Answer:
    best = advised.options[0]
    scoring = "matchpoints" if problem.at_matchpoints else "IMPs"
    headline = (
        f"At {scoring}, lead the {best.card.symbol}: it beats {problem.contract.symbol} "
        f"by {problem.declarer.label} {best.defeats.mean:.0%} of the time."
    )
    rows = (
        [
            each.card.symbol,
            percent(each.defeats),
            with_error(each.tricks),
            with_error(each.imps, "+z.2f"),
            percent(each.matchpoints),
        ]
        for each in advised.options
    )
    table = Table.of(["Lead", "Beats it", "Tricks", "IMPs", "MPs"], rows)
    notes = []
    if problem.experts:
        shares = sorted(problem.experts.items(), key=lambda suit: -suit[1])
        led = (f"{suit.symbol} {share:.0%}" for suit, share in shares if share > 0.005)
        notes.append(f"Experts lead {', '.join(led)}.")
    if board.play and board.play[0] in problem.cards:
        notes.append(f"At the table the lead was the {board.play[0].symbol}.")
    field = "the suits that experts lead" if problem.experts else "the other suits"
    notes.append(f"Tricks are the defence's. IMPs and MPs are against {field}.")
    notes.append(simulation_note(advised.progress))
    return Answer(headline, (table,), tuple(notes), final=advised.progress.final, result=advised)


def _contract_meant(named: Contract | None, board: Board) -> Contract:
    if contract := named or board.contract:
        return contract
    raise IncompleteError('This board has no contract, so name one: "best lead against 3NT".')


def _declarer_at_table(contract: Contract, board: Board) -> Seat | None:
    return board.declarer if board.contract and board.contract.strain is contract.strain else None


async def if_led(query: q.IfLed, context: Context) -> AsyncGenerator[Answer]:
    board = context.board
    contract = _contract_meant(query.contract, board)
    led = _led(query.led, contract, board)
    if board.deal.is_complete:
        yield await _if_led_exactly(query, led, context)
        return
    asked = q.WhatToLead(query.contract, query.declarer, query.leader)
    async with aclosing(advice(asked, context)) as answers:
        async for answer in answers:
            assert isinstance(answer.result, LeadAdvice)
            options = {option.card: option for option in answer.result.options}
            card = _among(options, led, "The leader")[0]
            chance = f"The {card.symbol} beats it {options[card].defeats.mean:.0%} of the time."
            is_best = card == answer.result.options[0].card
            yield answer if is_best else replace(answer, headline=f"{answer.headline} {chance}")


async def _if_led_exactly(query: q.IfLed, led: Collection[Card], context: Context) -> Answer:
    declarer = query.declarer or (query.leader.after(3) if query.leader else None)
    found = await _exact_leads(q.Leads(query.contract, declarer), context)
    at_table = context.board.declarer
    leader = (at_table if at_table and not query.contract else found.declarer).lho
    if query.leader not in (None, leader):
        raise IllegalError(f"{leader.after(3).label} is declarer, so {leader.label} is on lead.")
    cards = _among(found.taken, led, leader.label)
    fewest = min(found.taken[card] for card in cards)
    chosen = phrases.cards(card for card in cards if found.taken[card] == fewest)
    cost = fewest - min(found.taken.values())
    headline = (
        f"On the lead of {chosen}, {found.contract.symbol} by {found.declarer.label} takes "
        f"{count(fewest, 'trick')} ({phrases.outcome(found.contract, fewest)}). "
        + (f"The best lead gains {count(cost, 'trick')} on that." if cost else "No lead is better.")
    )
    return replace(found.answer, headline=headline)


def _led(led: q.Led | None, contract: Contract, board: Board) -> Collection[Card]:
    if led is None:
        if not board.play:
            raise IncompleteError('No lead is recorded, so name one: "what if the SA is led".')
        return board.play[:1]
    if isinstance(led, Card):
        return [led]
    suit = contract.strain.trumps if led == "trump" else led
    if suit is None:
        raise IllegalError(f"{contract.symbol} has no trumps.")
    return [card for card in DECK if card.suit is suit]


def _among(held: Collection[Card], led: Collection[Card], leader: str) -> list[Card]:
    """The leader's cards that were asked about, in the order of `held`."""
    if cards := [card for card in held if card in led]:
        return cards
    first, *others = led
    lack = f"has no {first.suit.name.lower()}" if others else f"does not hold the {first.symbol}"
    raise IllegalError(f"{leader} {lack}.")
