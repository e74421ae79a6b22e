"""Verdicts on the calls that the asker wonders about."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from assistant.advice.call_objections import spoken
from assistant.advice.calls import CallAdvice, turn_to_call
from assistant.advice.meanings import objection_to, reason_for
from assistant.bridge import DECK, DOUBLE, PASS, Auction, Board, Call
from assistant.evaluation import Zone
from assistant.human.agreements import agreement_for
from assistant.human.agreements.conventions import COMMONEST
from assistant.human.agreements.turns import turn_after
from assistant.human.agreements.wording import listed
from assistant.human.systems import System, Systems
from assistant.questions import queries as q
from assistant.questions.answer import Answer
from assistant.questions.answering.bidding.moments import REASONABLE
from assistant.questions.answering.bidding.wording import action, fate, zone_of
from assistant.questions.answering.known_tricks import best_known_tricks
from assistant.questions.context import Context


def calls_known_as(
    query: q.WhatToBid, board: Board, systems: Systems
) -> tuple[list[Call], list[str]]:
    """The calls that the named conventions come to at this turn, and a note of those not played."""
    if not query.conventions:
        return [], []
    bidding, hand = turn_to_call(board, systems)
    auction, system = bidding.auction, systems[bidding.auction.to_call.side]
    turn = turn_after(COMMONEST if system is System.EXPERTS else system, auction.calls)
    agreements = turn.agreements
    used = " ".join(each.agreed.name or "" for each in turn.said if each.agreed).lower()
    calls, notes = [], []
    for name in (name for name in query.conventions if name.lower() not in used):
        known = [
            call for call, one in agreements.items() if name.lower() in (one.name or "").lower()
        ]
        if not known:
            notes.append(f"{system.label} has no {name} here, so that is left out of the advice.")
        elif set(known).isdisjoint(query.considered):
            flags = np.array([[card in hand for card in DECK]])
            calls.append(min(known, key=lambda call: (not agreements[call].fits(flags)[0], call)))
    return calls, notes


async def with_verdicts(
    answer: Answer,
    advised: CallAdvice,
    considered: Sequence[Call],
    made: Call | None,
    board: Board,
    context: Context,
) -> Answer:
    """`board` stands at the turn in question, where `made` was the call at the table."""
    bidding, hand = turn_to_call(board, context.agreed)
    auction, best = bidding.auction, advised.call
    chances = {each.call: each.chance for each in advised.options}
    others = [call for call in dict.fromkeys(considered) if call != best]
    legal = [call for call in others if call in auction.legal_calls]
    fair = [call for call in legal if chances.get(call, 0) >= REASONABLE]

    def reason(call: Call) -> str:
        if call not in legal:
            return _why_illegal(call, auction)
        if call not in fair:
            return objection_to(call, best, hand, auction, bidding.systems)
        why = reason_for(call, hand, auction, bidding.vulnerability, bidding.systems)
        return f"About {chances[call]:.0%} of players would choose {spoken(call)}. {why}"

    was_right = made == best and made in considered
    headline = (
        f"{context.says(advised.seat, 'was right to' if was_right else 'should')} {action(best)}"
    )
    if poor := [call for call in others if call not in fair]:
        choices = [call.symbol if call.bid else action(call) for call in sorted(poor)]
        if not best.bid and (bids := [call for call in sorted(poor) if call.bid]):
            choices[-len(bids)] = action(bids[0])
        headline += f", not {' or '.join(choices)}"
    if fair:
        verb = "is" if len(fair) == 1 else "are"
        headline += f", though {listed([spoken(call) for call in fair])} {verb} reasonable too"
    why_best, *rest = answer.notes
    reasons = await asyncio.to_thread(lambda: [reason(call) for call in others])
    fates = await _double_dummy([best, *legal], auction, context)
    return replace(answer, headline=f"{headline}.", notes=(why_best, *reasons, *fates, *rest))


def _why_illegal(call: Call, auction: Auction) -> str:
    if call.bid:
        last = max(auction.calls)
        return f"{call.symbol} would be insufficient: it is not higher than {last.symbol}."
    target = "bid to double" if call == DOUBLE else "double to redouble"
    return f"There is no opposing {target}."


async def _double_dummy(calls: Sequence[Call], auction: Auction, context: Context) -> list[str]:
    """What becomes of the calls that might well end the auction."""
    if not context.board.deal.is_complete:
        return []
    system = context.agreed[auction.to_call.side]
    is_contested = len({place % 2 for place, call in enumerate(auction.calls) if call.bid}) == 2
    ends = []
    for call in calls:
        end = auction.after(call)
        while not end.is_complete:
            end = end.after(PASS)
        agreed = agreement_for(system, auction.calls, call)
        goes_on = (
            call != PASS and agreed and (agreed.artificial or agreed.purpose.startswith("asks"))
        )
        if end.contract and end.declarer and not goes_on:
            is_high = zone_of(end.contract) is not Zone.PART_SCORE
            if is_high or (is_contested and end.contract.level >= 3):
                ends.append((end.contract, end.declarer))
    if not ends or (known := await best_known_tricks(context)).caveat:
        return []
    fates = (fate(bid, seat.label, known.table[seat, bid.strain]) for bid, seat in ends)
    return [f"On this deal, double dummy, {'; '.join(fates)}."]
