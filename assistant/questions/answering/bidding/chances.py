"""How good a contract is, and which to be in, as a side can judge from its own cards."""

from __future__ import annotations

from collections.abc import AsyncGenerator, Iterator, Sequence
from contextlib import aclosing
from dataclasses import replace
from itertools import chain

from assistant.advice.contracts import Prospect, Prospects, would_declare
from assistant.bridge import (
    CALLS,
    PASS,
    STRAINS,
    Auction,
    Board,
    Contract,
    Deal,
    Risk,
    Seat,
    Side,
    imps,
)
from assistant.bridge.contract import GAME_LEVELS
from assistant.errors import IllegalError, IncompleteError
from assistant.evaluation import Zone
from assistant.evaluation.counts import work
from assistant.human.knowledge import PlayerKnowledge
from assistant.questions import queries as q
from assistant.questions.answer import Answer
from assistant.questions.answering.bidding.contracts import is_the_boards
from assistant.questions.answering.bidding.prospects import (
    EVERY,
    IN_ZONE,
    by_whom,
    grounds,
    knowing,
    makes,
    share_of_the_time,
    simulated,
)
from assistant.questions.answering.bidding.wording import fate, zone_of
from assistant.questions.answering.known_tricks import best_known_tricks
from assistant.questions.context import Context

_BORDERLINE = 0.04  # either side of the odds that a contract needs


async def how_often(query: q.HowOften, context: Context) -> AsyncGenerator[Answer]:
    board = context.board
    contract = query.contract or (None if query.zone else board.contract)
    among = (contract,) if contract else IN_ZONE[query.zone] if query.zone else ()
    if not among:
        raise IncompleteError("Which contract do you mean?")
    declarers = _declarers(query, among, context)
    known = await best_known_tricks(context) if board.deal.is_complete else None
    if contract and query.tricks is not None:
        among = _rungs(contract, query.tricks)
    side = declarers[0].side
    seen = side if query.seen is None else query.seen

    def words(prospects: Prospects) -> list[str]:
        best = prospects.options[0]
        if contract and query.tricks is not None:
            average = f"The average is {best.at_table.tricks.mean:.1f} tricks."
            told = [_so_many(contract, query.tricks, prospects), average]
        else:
            worth = _worth(best, board) if context.seats(seen)[0].side is side else ()
            told = [f"{by_whom(best)} {makes(best)}.", *worth, grounds(prospects)]
        if known and not known.caveat:
            tricks = known.table[best.declarer, best.contract.strain]
            view = f"{seen.label}'s hand" if isinstance(seen, Seat) else f"{seen}'s cards"
            told.append(
                f"That is judged from {view} alone. As the cards lie, double dummy, "
                f"{fate(contract or best.contract, best.declarer.label, tricks)}."
            )
        return told

    knowledge = _own_view(seen, query.assuming, context)
    asked = [[each] for each in among] if contract else []
    async with aclosing(simulated(knowledge, declarers, among, context, words, asked)) as answers:
        async for answer in answers:
            yield answer


def _declarers(query: q.HowOften, among: Sequence[Contract], context: Context) -> list[Seat]:
    board = context.board
    is_played = len(among) == 1 and is_the_boards(among[0], board)
    seats = context.seats(query.who)
    is_theirs = query.contract or isinstance(query.who, Seat)
    if board.declarer and is_played and (board.declarer in seats or not is_theirs):
        return [board.declarer]
    viewer = query.seen.side if isinstance(query.seen, Seat) else query.seen
    side = _side(viewer if query.who is None else query.who, among, context)
    ours = [seat for seat in seats if seat.side is side]
    return would_declare(among[0].strain, ours, board.auction) if len(among) == 1 else ours


def _rungs(contract: Contract, tricks: int) -> tuple[Contract, ...]:
    """The contracts that need so many tricks, and one more."""
    if not 6 <= tricks <= 13:
        raise IllegalError("I can give the chance of six to thirteen tricks.")
    return tuple(Contract(n - 6, contract.strain) for n in (tricks, tricks + 1) if 7 <= n <= 13)


def _so_many(contract: Contract, tricks: int, prospects: Prospects) -> str:
    chance = {each.contract.tricks_needed: each.at_table.makes.mean for each in prospects.options}
    who, down = prospects.options[0].declarer.label, contract.tricks_needed - tricks
    if down <= 0:
        often = share_of_the_time(chance[tricks])
        return f"{who} takes at least {tricks} tricks in {contract.strain.symbol} {often}."
    told = [f"at most {down} down {share_of_the_time(chance[tricks])}"] if tricks in chance else []
    told.append(f"{down} or more down {share_of_the_time(1 - chance[tricks + 1])}")
    return f"{contract.symbol} by {who} goes {', and '.join(told)}."


def _worth(prospect: Prospect, board: Board) -> Iterator[str]:
    """Of a game or slam, against stopping in the zone below with one trick at stake."""
    bid, chance = prospect.contract, prospect.at_table.makes.mean
    if (zone := zone_of(bid)) is Zone.PART_SCORE or bid.risk is not Risk.UNDOUBLED:
        return
    if zone is Zone.GAME and bid.level > GAME_LEVELS[bid.strain]:
        return
    bold, safe = (
        each.scores(prospect.declarer, board.vulnerability)
        for each in (bid, replace(bid, level=bid.level - 1))
    )
    loss, gain = (abs(imps(bold[n] - safe[n])) for n in (bid.tricks_needed - 1, bid.tricks_needed))
    needed = loss / (loss + gain)
    kind = (
        "borderline"
        if abs(chance - needed) < _BORDERLINE
        else "good"
        if chance > needed
        else "poor"
    )
    exposed = board.vulnerability and board.vulnerability.covers(prospect.declarer)
    yield (
        f"That is a {kind} {zone} to bid: {'' if exposed else 'not '}vulnerable, it needs "
        f"{needed:.0%} at IMPs, and 50% at matchpoints."
    )


def best_contract(query: q.BestContract, context: Context) -> AsyncGenerator[Answer]:
    board = context.board
    named = tuple(dict.fromkeys(replace(each, risk=Risk.UNDOUBLED) for each in query.among))
    side = _side(query.who, named, context)
    whole = [seat for seat in side.seats if len(board.deal.known.get(seat, ())) == 13]
    if len(whole) < (1 if board.auction or query.assuming else 2):
        raise IncompleteError(
            "Contract advice needs both of a side's hands, or one hand and the bidding. "
            "What does partner hold?"
        )
    knowledge = _own_view(side, query.assuming, context)
    within_reach = _within_reach(side, knowledge.auction)
    asked: list[Sequence[Contract]] = [[each] for each in named]
    if query.zone:
        in_zone = [each for each in within_reach if zone_of(each) is query.zone]
        asked.append(in_zone or IN_ZONE[query.zone])

    def words(prospects: Prospects) -> list[str]:
        if named:
            told = list(_among(named, prospects))
        else:
            told = list(_in_zone(query.zone, prospects) if query.zone else _best(prospects))
        cards = f"{side}'s cards alone" if len(whole) == 2 else f"{whole[0].label}'s cards"
        return [*told, f"Judged from {cards}, undoubled."]

    among = tuple(dict.fromkeys(chain(within_reach, *asked)))
    return simulated(knowledge, side.seats, among, context, words, asked)


def _within_reach(side: Side, auction: Auction | None) -> Sequence[Contract]:
    """While the bidding goes on, those that the side can still bid, or stop in."""
    if not auction or auction.is_complete or not (last := max(auction.calls, default=PASS)).bid:
        return EVERY
    is_ours = auction.caller(auction.calls.index(last)).side is side
    left = [Contract(*call.bid) for call in CALLS[last + (not is_ours) :] if call.bid]
    cheapest = left[: len(STRAINS)]
    return [each for each in left if each in EVERY or each in cheapest] or EVERY


def _best(prospects: Prospects) -> Iterator[str]:
    """Of part-scores that score alike, the figures are the highest's."""
    *lower, best = prospects.alike
    if lower:
        others = ", ".join(each.contract.symbol for each in lower)
        yield f"Best is {others} or {by_whom(best)}, which score alike."
    else:
        yield f"Best is {by_whom(best)}."
    yield f"At the table, {_figures(best)}."
    if rivals := [each for each in prospects.options if each not in prospects.alike]:
        yield f"Next, {_figures(rivals[0])}."


def _among(named: Sequence[Contract], prospects: Prospects) -> Iterator[str]:
    first, *rest = (each for each in prospects.options if each.contract in named)
    best = first if first in prospects.alike else prospects.options[0]
    if rest:
        others = " or ".join(each.contract.symbol for each in rest)
        is_close = not imps(round(first.at_table.score.mean - rest[0].at_table.score.mean))
        yield f"{by_whom(first)} is {'a little ' * is_close}better than {others}."
    elif first is best:
        yield f"{by_whom(first)} is the best contract."
    else:
        yield f"{by_whom(best)} is better than {first.contract.symbol}."
    yield f"At the table, {'; '.join(map(_figures, [first, *rest]))}."
    if first is not best:
        yield f"Best of all, {_figures(best)}."


def _in_zone(zone: Zone, prospects: Prospects) -> Iterator[str]:
    best, zones = prospects.alike[-1], list(Zone)
    asked = next(each for each in prospects.options if zone_of(each.contract) is zone)
    beyond = zones.index(zone_of(best.contract)) - zones.index(zone)
    if zone is Zone.PART_SCORE:
        verdict = "A part-score is not enough" if beyond else "A part-score is enough"
    else:
        verdict = f"A {zone} is {'' if beyond >= 0 else 'not '}worth bidding"
    yield f"{verdict}: best is {by_whom(best)}."
    yield f"At the table, {'; '.join(map(_figures, [asked, best] if beyond else [best]))}."


def _figures(prospect: Prospect) -> str:
    return (
        f"{by_whom(prospect)} {makes(prospect)}, and averages {prospect.at_table.score.mean:+z.0f}"
    )


def _side(who: q.Who, among: Sequence[Contract], context: Context) -> Side:
    """The one asked about, or else the one that such contracts belong to."""
    board, known = context.board, context.board.deal.known
    sides = sorted({seat.side for seat in context.seats(who)})
    if len(sides) > 1 and board.declarer and len(among) == 1 and is_the_boards(among[0], board):
        return board.declarer.side
    suits = {each.strain.trumps for each in among}
    trumps = suits.pop() if len(suits) == 1 else None

    def claim(side: Side) -> tuple[int, int, float]:
        hands = [known[seat] for seat in side.seats if len(known.get(seat, ())) == 13]
        fit = sum(hand.shape[trumps] for hand in hands) if trumps else 0
        return len(hands), fit, sum(map(work, hands))

    return max(sides, key=claim)


def _own_view(seen: Seat | Side, assuming: str | None, context: Context) -> PlayerKnowledge:
    """With both hands in view the auction is set aside, so that only the cards are judged."""
    deal = context.board.deal
    ours = {seat: hand for seat, hand in deal.known.items() if seat in context.seats(seen)}
    knowledge = knowing(Deal.of(ours) if ours else deal, assuming, context)
    return replace(knowledge, auction=None) if len(ours) == 2 else knowledge
