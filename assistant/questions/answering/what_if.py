"""What one opening lead, or one suit's, would have done."""

from __future__ import annotations

from collections.abc import AsyncGenerator, Collection
from contextlib import aclosing
from dataclasses import replace

from assistant.advice.leads import LeadAdvice
from assistant.bridge import DECK, Board, Card, Contract
from assistant.display import phrases
from assistant.display.text import count
from assistant.errors import IllegalError, IncompleteError
from assistant.questions.answer import Answer
from assistant.questions.answering import leads
from assistant.questions.context import Context
from assistant.questions.language import queries as q


async def if_led(query: q.IfLed, context: Context) -> AsyncGenerator[Answer]:
    board = context.board
    contract = leads.contract_meant(query.contract, board)
    led = _led(query.led, contract, board)
    if board.deal.is_complete:
        yield await _exactly(query, led, context)
        return
    asked = q.WhatToLead(query.contract, query.declarer, query.leader)
    async with aclosing(leads.advice(asked, context)) as answers:
        async for answer in answers:
            assert isinstance(answer.result, LeadAdvice)
            options = {option.card: option for option in answer.result.options}
            card = _among(options, led, "The leader")[0]
            chance = f"The {card.symbol} beats it {options[card].defeats.mean:.0%} of the time."
            is_best = card == answer.result.options[0].card
            yield answer if is_best else replace(answer, headline=f"{answer.headline} {chance}")


async def _exactly(query: q.IfLed, led: Collection[Card], context: Context) -> Answer:
    declarer = query.declarer or (query.leader.after(3) if query.leader else None)
    found = await leads.exact_leads(q.Leads(query.contract, declarer), context)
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
