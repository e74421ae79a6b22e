"""The double-dummy table, par, and the law of total tricks."""

from __future__ import annotations

from collections.abc import AsyncGenerator, Iterator, Sequence

from assistant.bridge import (
    SEATS,
    STRAINS,
    SUITS,
    Board,
    Contract,
    Deal,
    Seat,
    Side,
    Strain,
    Suit,
    TrickTable,
    imps,
)
from assistant.bridge.contract import Par
from assistant.display import phrases
from assistant.display.text import count
from assistant.errors import IllegalError, IncompleteError
from assistant.human.agreements.wording import listed
from assistant.questions import queries as q
from assistant.questions.answer import Answer, Table, either
from assistant.questions.answering.bidding.contest import CONTRACTS, Contest, Played, rank
from assistant.questions.answering.known_tricks import best_known_tricks
from assistant.questions.context import Context

_SHORTEST_FIT = 7  # twenty-six cards in four suits
_FEWER_TRICKS = "Flat hands, and honours in the opponents' suits, make for fewer tricks."
_MORE_TRICKS = "Double fits, long side suits and voids make for more tricks."


async def tricks(query: q.Tricks, context: Context) -> AsyncGenerator[Answer]:
    seats, strain = context.seats(query.who), query.strain
    known = await best_known_tricks(context)
    if query.defending:
        yield Answer(_on_defence(seats, strain, known.table, context.board), notes=known.notes)
        return
    if strain:
        takers = {n: [s for s in seats if known.table[s, strain] == n] for n in range(13, -1, -1)}
        parts = [f"{count(n, 'trick')} for {either(who)}" for n, who in takers.items() if who]
        notes = (*_as_played(seats, strain, context.board), *known.notes)
        yield Answer(f"Declaring in {strain.symbol}: {'; '.join(parts)}.", notes=notes)
        return
    rows = ([seat.label, *(known.table[seat, each] for each in STRAINS)] for seat in seats)
    table = Table.of(["Declarer", *(each.symbol for each in STRAINS)], rows)
    headline = "Tricks with best play all round."
    if not context.board.deal.is_ending:
        sides = ([seat for seat in seats if seat.side is side] for side in Side)
        made = "; ".join(_what_makes(each, known.table) for each in sides if each)
        headline = f"{'As an estimate' if known.caveat else 'Double dummy'}, {made}."
    yield Answer(headline, (table,), known.notes)


def _on_defence(
    defenders: Sequence[Seat], strain: Strain | None, table: TrickTable, board: Board
) -> str:
    if not (strain := strain or (board.contract.strain if board.contract else None)):
        raise IncompleteError("Against which contract?")
    declarers = [seat for seat in SEATS if seat.lho in defenders or seat.lho.partner in defenders]
    if board.contract and board.contract.strain is strain and board.declarer in declarers:
        declarers = [seat for seat in declarers if seat is board.declarer]
    most = max(table[seat, strain] for seat in declarers)
    best = [seat for seat in declarers if table[seat, strain] == most]
    left = max(map(len, board.deal.known.values())) - most
    return (
        f"Against {strain.symbol} by {either(best)}, the defence takes {count(left, 'trick')} "
        f"double dummy, and declarer {most}."
    )


def _as_played(seats: Sequence[Seat], strain: Strain, board: Board) -> Iterator[str]:
    is_played = board.contract and board.contract.strain is strain and board.tricks is not None
    if is_played and board.declarer and board.declarer in seats:
        yield f"That is double dummy. At the table, {board.declarer.label} took {board.tricks}."


def _what_makes(seats: Sequence[Seat], table: TrickTable) -> str:
    """The highest contract in each strain, with its declarer where that matters."""
    made = []
    for strain in STRAINS:
        best = max(seats, key=lambda seat: table[seat, strain])
        if (most := table[best, strain]) > 6:
            alone = any(table[seat, strain] < most for seat in seats)
            made.append((most, Contract(most - 6, strain).symbol + f" (by {best.label})" * alone))
    made.sort(key=lambda each: -each[0])
    who = seats[0].label if len(seats) == 1 else seats[0].side
    if made:
        return f"{who} can make {listed([words for _, words in made])}"
    most, strain = max((table[seat, each], each) for seat in seats for each in STRAINS)
    return f"{who} can make nothing (at most {count(most, 'trick')}, in {strain.symbol})"


async def par(_: q.WhatIsPar, context: Context) -> AsyncGenerator[Answer]:
    board = context.board
    board.deal.whole_hands()
    known = await best_known_tricks(context)
    found = await context.solvers.par(board, known.table)
    notes = [] if board.deal.is_ending else [*_why_par(found, Contest(board, known.table))]
    if board.score_ns is not None:
        gap = board.score_ns - found.score_ns
        better = f"{abs(gap)} ({count(abs(imps(gap)), 'IMP')}) better than par for {Side(gap < 0)}"
        notes.append(f"At the table: {phrases.result(board)}, which is {better if gap else 'par'}.")
    yield Answer(f"Par: {phrases.par(found, board)}.", notes=(*notes, *known.notes), result=found)


def _why_par(found: Par, contest: Contest) -> Iterator[str]:
    if not found.contracts:
        return
    top = max(found.contracts, key=lambda each: rank(each.contract))
    seat = top.declarers[0]
    if top.tricks < top.contract.tricks_needed:
        if theirs := contest.best(CONTRACTS[: rank(top.contract)], seat.lho.side):
            yield f"That is a save against {theirs}, which {theirs.result}."
        return
    par = Played(top.contract, seat, top.tricks, abs(found.score_ns))
    if (save := contest.cheapest_save(par)) and -save.score >= par.score:
        yield f"No save pays: the cheapest, {save}, {save.result}, against {par.score}."


async def total_tricks(query: q.TotalTricks, context: Context) -> AsyncGenerator[Answer]:
    if query.trumps:
        yield _by_the_law(*query.trumps)
        return
    deal = context.board.deal
    lengths = {side: _lengths(side, deal) for side in Side}
    known = await best_known_tricks(context) if deal.is_complete else None

    def taken(side: Side, suit: Suit) -> int:
        return max(known.table[seat, Strain(suit)] for seat in side.seats) if known else 0

    fits = {s: max(SUITS, key=lambda suit: (lengths[s][suit], taken(s, suit))) for s in Side}
    trumps = sum(lengths[side][suit] for side, suit in fits.items())
    headline = f"The law of total tricks predicts {trumps} tricks"
    told = [f"{side} have {lengths[side][suit]} {suit.name.lower()}" for side, suit in fits.items()]
    if known:
        total = sum(taken(side, suit) for side, suit in fits.items())
        headline += f", {'and' if total == trumps else 'but'} double dummy there are {total}"
        told = [
            f"{words} and take {taken(s, fits[s])} tricks"
            for s, words in zip(Side, told, strict=True)
        ]
    levels = listed([f"{s} to the {lengths[s][suit] - 6} level" for s, suit in fits.items()])
    notes = [f"{'; '.join(told)}.", f"By their trumps, the law takes {levels}."]
    if known and total != trumps:
        notes.append(_FEWER_TRICKS if total < trumps else _MORE_TRICKS)
    yield Answer(f"{headline}.", notes=(*notes, *(known.notes if known else ())))


def _lengths(side: Side, deal: Deal) -> list[int]:
    """A side's own hands tell them, and so do the other side's."""
    for holders in Side:
        hands = [hand for seat in holders.seats if (hand := deal[seat]) and len(hand) == 13]
        if len(hands) == 2:
            held = [sum(hand.shape[suit] for hand in hands) for suit in SUITS]
            return held if holders is side else [13 - length for length in held]
    raise IncompleteError("How many trumps does each side have?")


def _by_the_law(ours: int, theirs: int) -> Answer:
    if not all(_SHORTEST_FIT <= each <= 13 for each in (ours, theirs)):
        raise IllegalError(f"A side's longest fit has {_SHORTEST_FIT} to 13 cards.")
    levels = (f"to the {n - 6} level with {n}" for n in dict.fromkeys((ours, theirs)))
    return Answer(
        f"With {ours} trumps and {theirs}, the law predicts {ours + theirs} total tricks.",
        notes=(
            "That is the sum of what each side takes in its own best suit.",
            f"So compete for as many tricks as you have trumps: {', and '.join(levels)}.",
        ),
    )
