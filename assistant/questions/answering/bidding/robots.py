"""How robots bid a deal."""

from __future__ import annotations

import asyncio
import heapq
from collections.abc import AsyncGenerator

from assistant.bridge import PASS, Auction, Board, Call, Contract, Side, Strain
from assistant.display import phrases
from assistant.errors import IncompleteError
from assistant.evaluation import Zone
from assistant.human.bidding import call_chances
from assistant.human.hidden_hands import Bidding
from assistant.human.systems import Systems
from assistant.questions import queries as q
from assistant.questions.answer import Answer, Table
from assistant.questions.answering.bidding.wording import fate, zone_of
from assistant.questions.answering.handouts import calls_explained
from assistant.questions.answering.known_tricks import best_known_tricks
from assistant.questions.context import Context

Goal = Contract | Zone | Strain
_THINKABLE = 0.02  # the share of players who would make a call
_MOST_TURNS = 300  # that the search for a route looks at


async def bid_it_out(query: q.BidItOut, context: Context) -> AsyncGenerator[Answer]:
    board, systems = context.board, context.agreed
    whole = {seat for seat, hand in board.deal.known.items() if len(hand) == 13}
    bidders = [side for side in Side if whole.issuperset(side.seats)]
    asked = [side for side in bidders if side in {seat.side for seat in context.seats(query.who)}]
    if not asked:
        raise IncompleteError("That needs both of a side's hands. What does partner hold?")
    auction = await asyncio.to_thread(_robots_auction, board, bidders, systems)
    played = " and ".join(dict.fromkeys(systems[side].label for side in bidders))
    headline, notes = f"Robots playing {played} {_ending(auction)}", []
    if (goal := query.goal) is not None:
        if _reaches(auction, goal, asked):
            headline += ", so they find it"
        elif route := await asyncio.to_thread(_route, board, bidders, systems, goal, asked):
            notes.append(f"That is not the likeliest auction. {headline}.")
            headline, auction = f"Here is a sensible way to {_ending(route)}", route
        else:
            headline += f", and I find no sensible route to {_named(goal)}"
    contract, declarer, is_whole = auction.contract, auction.declarer, board.deal.is_complete
    if (
        contract
        and declarer
        and is_whole
        and not (known := await best_known_tricks(context)).caveat
    ):
        tricks = known.table[declarer, contract.strain]
        notes.append(f"Double dummy, {fate(contract, declarer.label, tricks)}.")
    if len(bidders) == 1:
        notes.append("The opponents' hands are unknown, so they are taken to pass.")
    if board.contract:
        notes.append(f"At the table: {phrases.result(board)}.")
    meanings = await asyncio.to_thread(
        lambda: tuple(calls_explained(board.with_auction(auction), systems))
    )
    rounds = ([*row, "", "", ""][:4] for row in phrases.auction_rows(auction))
    table = Table.of(["West", "North", "East", "South"], rounds)
    yield Answer(f"{headline}.", (table,), tuple(notes), detail=meanings)


def _ending(auction: Auction) -> str:
    contract, declarer = auction.contract, auction.declarer
    return (
        f"reach {contract.symbol} by {declarer.label}" if contract and declarer else "pass it out"
    )


def _start(board: Board, bidders: list[Side]) -> Auction:
    """An unfinished auction is carried on."""
    if board.auction and not board.auction.is_complete:
        return Auction(board.auction.dealer, board.auction.calls)
    return Auction(board.dealer or bidders[0].seats[0], ())


def _choices(
    auction: Auction, board: Board, bidders: list[Side], systems: Systems
) -> dict[Call, float]:
    """The likeliest first. Each robot sees only its own hand."""
    if (seat := auction.to_call).side not in bidders:
        return {PASS: 1}
    return call_chances(Bidding(auction, board.vulnerability, systems), board.deal.known[seat])


def _robots_auction(board: Board, bidders: list[Side], systems: Systems) -> Auction:
    auction = _start(board, bidders)
    while not auction.is_complete:
        auction = auction.after(next(iter(_choices(auction, board, bidders, systems))))
    return auction


def _route(
    board: Board, bidders: list[Side], systems: Systems, goal: Goal, sides: list[Side]
) -> Auction | None:
    """The likeliest auction that reaches the goal, by calls that some players would make."""
    start = _start(board, bidders)
    ways = [(-1.0, start.calls)]
    for _ in range(_MOST_TURNS):
        if not ways:
            break
        doubt, calls = heapq.heappop(ways)
        if _reaches(auction := Auction(start.dealer, calls), goal, sides):
            return auction
        if not auction.is_complete:
            for call, chance in _choices(auction, board, bidders, systems).items():
                if chance >= _THINKABLE:
                    heapq.heappush(ways, (doubt * chance, (*calls, call)))
    return None


def _reaches(auction: Auction, goal: Goal, sides: list[Side]) -> bool:
    if not ((end := auction.contract) and auction.declarer and auction.declarer.side in sides):
        return False
    if isinstance(goal, Contract):
        return (end.level, end.strain) == (goal.level, goal.strain)
    return goal is end.strain or goal is zone_of(end)


def _named(goal: Goal) -> str:
    if isinstance(goal, Zone):
        return f"a {goal}"
    return goal.symbol if isinstance(goal, Contract) else goal.name.lower()
