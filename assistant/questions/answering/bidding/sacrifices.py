"""Whether a sacrifice pays."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncGenerator, Iterator
from dataclasses import replace
from itertools import product

from assistant.advice.contracts import chance_at_table
from assistant.advice.sides import strains_bid
from assistant.bridge import Board, Contract, Risk, Side, Strain, imps
from assistant.display import phrases
from assistant.display.text import count, percent
from assistant.errors import IllegalError
from assistant.questions import queries as q
from assistant.questions.answer import Answer, Table
from assistant.questions.answering.bidding.contest import (
    CONTRACTS,
    Contest,
    Played,
    other_side,
    rank,
)
from assistant.questions.answering.known_tricks import best_known_tricks
from assistant.questions.context import Context

_MAJOR_GAME = Contract(4, Strain.SPADES)
_ALL_AT_STAKE = Contract(7, Strain.NOTRUMP, Risk.DOUBLED)  # it can go any number down


async def sacrifice(query: q.Sacrifice, context: Context) -> AsyncGenerator[Answer]:
    if not (context.boards and context.board.deal.is_complete):
        yield _unseen(query, context)
        return
    board, known = context.board, await best_known_tricks(context)
    contest, sides = Contest(board, known.table), {s.side for s in context.seats(query.who)}
    save = query.save
    natural = strains_bid(board).get(save.strain) if save else None  # and not its cue-bidder
    side = sides.pop() if len(sides) == 1 else natural
    side = contest.saver(save, query.against) if side is None else side
    if not save and board.contract and board.declarer and board.declarer.side is side:
        is_higher = not query.against or rank(board.contract) > rank(query.against)
        save = board.contract if is_higher else None
    other = other_side(side)
    theirs = contest.play(query.against, other) if query.against else contest.target(other, save)
    if not theirs or (save and rank(save) <= rank(theirs.contract)):
        raise IllegalError("A sacrifice must outbid the opponents' contract.")
    asides = []
    is_declared = board.declarer is not None and board.declarer.side is other
    if save and not (query.against or is_declared):
        aim = contest.target(other, None)
        if aim and aim.score > theirs.score and rank(aim.contract) >= rank(save):
            theirs = aim
            asides.append(f"{save.symbol} does not outbid {aim.contract.symbol}, though.")
    doubled = save and replace(save, risk=max(save.risk, Risk.DOUBLED))
    if not (ours := contest.play(doubled, side) if doubled else contest.cheapest_save(theirs)):
        raise IllegalError("Nothing outbids 7NT, so there is no sacrifice.")
    gain = ours.score + theirs.score
    verdict = "pays" if gain > 0 else "does not pay" if gain else "breaks even"
    if ours.score > 0:
        headline = f"{ours} is no sacrifice: it makes."
    elif theirs.score < 0:
        headline = f"{ours} is a phantom sacrifice, because {theirs} goes down."
    else:
        headline = (
            f"Against best defence, the sacrifice in {ours} {verdict}: it costs {-ours.score}, "
            f"and {theirs.contract.symbol} scores {theirs.score}.{_as_it_went(ours, theirs, board)}"
        )
    swing = f"{'gains' if gain > 0 else 'loses'} {abs(gain)} ({count(abs(imps(gain)), 'IMP')})"
    notes = [
        f"Double dummy, {ours.contract.symbol} {ours.result}, and {theirs} {theirs.result}"
        + f", so bidding on {swing}" * bool(gain)
        + ".",
        *await asyncio.to_thread(lambda: list(_at_the_table(ours, theirs, board))),
        *_bidding_on(contest, ours, theirs),
    ]
    yield Answer(headline, notes=(*asides, *notes, *known.notes))


def _as_it_went(ours: Played, theirs: Played, board: Board) -> str:
    """The defence at the table may have been kinder, or declarer's play worse."""
    is_played = (board.contract, board.declarer) == (ours.contract, ours.declarer)
    if not is_played or board.tricks in (None, ours.tricks) or board.score_ns is None:
        return ""
    cost = board.score_ns * (1 if ours.declarer.side is Side.EW else -1)
    paid = "paid" if cost < theirs.score else "did not pay"
    return f" At the table it cost {cost}, and so {paid}." if cost > 0 else " At the table it made."


def _at_the_table(ours: Played, theirs: Played, board: Board) -> Iterator[str]:
    save, exposed = ours.contract, _is_vulnerable(ours.declarer.side, board)
    if theirs.score > 0 > ours.score:
        down = _affordable(theirs.score, exposed)
        note = f"{ours.declarer.side} can afford {_down(down)}"
        if down and (level := save.level - down) >= 1:
            chance = chance_at_table(
                board.deal, replace(save, level=level), ours.declarer, ours.tricks
            )
            note += f", and experts would get out for that {percent(chance)} of the time"
        yield note + ("." if board.vulnerability else ", if nobody is vulnerable.")
    if board.score_ns is not None:
        yield f"At the table: {phrases.result(board)}."


def _bidding_on(contest: Contest, ours: Played, theirs: Played) -> Iterator[str]:
    higher = contest.best(CONTRACTS[rank(ours.contract) + 1 :], theirs.declarer.side)
    if higher and higher.score > max(0, -ours.score):
        yield f"{theirs.declarer.side} do better to bid on: {higher} {higher.result}."


def _unseen(query: q.Sacrifice, context: Context) -> Answer:
    """Without the four hands there is only the arithmetic."""
    general = q.SacrificeInGeneral(query.against)
    if context.boards and (board := context.board).vulnerability:
        sides = {
            seat.side for seat in (context.seats(query.who) if query.who else board.deal.known)
        }
        if len(sides) == 1:
            side = sides.pop()
            exposed = (_is_vulnerable(each, board) for each in (side, other_side(side)))
            general = q.SacrificeInGeneral(query.against, *exposed)
    answer = _arithmetic(general)
    caveat = "How many tricks you would take depends on cards that are not known."
    return replace(answer, notes=(*answer.notes, caveat))


async def sacrifice_in_general(query: q.SacrificeInGeneral, _: Context) -> AsyncGenerator[Answer]:
    yield _arithmetic(query)


def _arithmetic(query: q.SacrificeInGeneral) -> Answer:
    against, down = query.against or _MAJOR_GAME, query.down
    if down is not None and not 1 <= down <= 13:
        raise IllegalError(f"A contract goes down 1 to 13, not {down}.")
    name = against.symbol if query.against else "a game in a major"
    given = (query.ours_vulnerable, query.theirs_vulnerable)
    cases = list(product(*((False, True) if each is None else (each,) for each in given)))
    rows, told = [], []
    for ours, theirs in cases:
        worth = against.score(against.tricks_needed, vulnerable=theirs)
        most, when = _affordable(worth, ours), _COLOURS[ours, theirs]
        shown = down or most or 1
        rows.append([when, worth, _down(most), f"{_cost(shown, ours)} for down {shown}"])
        verdict = (
            "pays"
            if shown <= most
            else "breaks even"
            if _cost(shown, ours) == worth
            else "does not pay"
        )
        figures = f" ({_cost(shown, ours)} against {worth})" * bool(down and len(cases) > 1)
        told.append(f"{verdict if down else _down(most)} {when}{figures}")
    opening = f"Down {down} doubled against {name}" if down else f"Against {name}, you can afford"
    notes = ["The save is taken to be doubled, and their contract to make exactly."]
    if len(cases) == 1:
        costs = (
            f"down {n} costs {_cost(n, ours)}"
            for n in ([down] if down else [most, most + 1])
            if 0 < n <= 13
        )
        notes.insert(0, f"They would score {worth}, and {', while '.join(costs)}.")
    table = Table.of(["Vulnerability", "They score", "You can afford", "Cost"], rows)
    return Answer(f"{opening} {'; '.join(told)}.", (table,) * (len(cases) > 1), tuple(notes))


_COLOURS = {
    (False, False): "with nobody vulnerable",
    (False, True): "when only they are vulnerable",
    (True, False): "when only you are vulnerable",
    (True, True): "with both vulnerable",
}


def _cost(down: int, vulnerable: bool) -> int:
    return -_ALL_AT_STAKE.score(13 - down, vulnerable=vulnerable)


def _affordable(worth: int, vulnerable: bool) -> int:
    """The most doubled undertricks that cost less than this."""
    return sum(_cost(down, vulnerable) < worth for down in range(1, 14))


def _down(tricks: int) -> str:
    return f"{tricks} down" if tricks else "no undertrick"


def _is_vulnerable(side: Side, board: Board) -> bool:
    return bool(board.vulnerability and board.vulnerability.covers(side.seats[0]))
