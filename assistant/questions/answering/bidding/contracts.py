"""Whether a contract, a game or a slam makes."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncGenerator, Iterator, Sequence

from assistant.advice.contracts import GAMES, SLAMS, Prospects, chance_at_table
from assistant.bridge import SEATS, Board, Contract, Seat, Side
from assistant.errors import IncompleteError
from assistant.evaluation import Zone
from assistant.questions import queries as q
from assistant.questions.answer import Answer, either
from assistant.questions.answering.bidding.prospects import (
    IN_ZONE,
    by_whom,
    grounds,
    knowing,
    makes,
    share_of_the_time,
    simulated,
)
from assistant.questions.answering.bidding.wording import fate
from assistant.questions.answering.known_tricks import KnownTricks, best_known_tricks
from assistant.questions.context import Context


def is_the_boards(contract: Contract | None, board: Board) -> bool:
    """Doubled or not."""
    played = board.contract
    return bool(
        contract and played and (contract.level, contract.strain) == (played.level, played.strain)
    )


def can_make(query: q.CanMake, context: Context) -> AsyncGenerator[Answer]:
    board = context.board
    if not (contract := query.contract or board.contract):
        raise IncompleteError('This board has no contract, so name one: "can north make 4S".')
    seats = context.seats(query.who)
    if (
        board.declarer
        and is_the_boards(contract, board)
        and board.declarer in seats
        and not (query.contract and query.who)
    ):
        seats = (board.declarer,)
    if board.deal.is_complete:
        if query.assuming:
            raise IncompleteError("All four hands are known, so there is nothing to assume.")
        return _exactly(contract, seats, query.yes_or_no, context)

    def words(prospects: Prospects) -> list[str]:
        best = prospects.options[0]
        return [f"{by_whom(best)} {makes(best)}.", grounds(prospects)]

    declarers = _in_view(seats, board)
    knowledge = knowing(board.deal, query.assuming, context)
    return simulated(knowledge, declarers, [contract], context, words)


def _in_view(seats: Sequence[Seat], board: Board) -> list[Seat]:
    """If nobody was named, the question is about a side whose cards are known."""
    sides = {seat.side for seat in board.deal.known}
    return [seat for seat in seats if len(seats) < len(SEATS) or seat.side in sides]


async def _exactly(
    contract: Contract, seats: tuple[Seat, ...], yes_or_no: bool, context: Context
) -> AsyncGenerator[Answer]:
    known, vulnerability = await best_known_tricks(context), context.board.vulnerability
    taken = {seat: known.table[seat, contract.strain] for seat in SEATS}
    if len(seats) == 4 and max(taken.values()) < contract.tricks_needed:
        seats = _holding_the_trumps(contract, context.board) or seats
    most = max(taken[seat] for seat in seats)
    able = [seat for seat in seats if taken[seat] == most]
    is_made = most >= contract.tricks_needed
    words = ("Probably", "Probably not") if known.caveat else ("Yes", "No")
    # Nobody was named when all four seats are asked about, so "yes" could be the opponents'.
    is_clear = yes_or_no and not (is_made and len(seats) == 4)
    opening = f"{words[not is_made]}. " if is_clear else ""
    score = f"{contract.scores(able[0], vulnerability)[most]:+} for {able[0].side}"
    score += "" if vulnerability else ", if not vulnerable"
    often = await _at_table(contract, able, known, context)
    notes = [*_as_it_went(contract, able, most, context.board)]
    notes.append(f"At the table, {often}. Double dummy, it scores {score}.")
    if taken[partner := able[0].partner] != most:
        notes.append(f"As declarer, {partner.label} would take {taken[partner]}.")
    headline = f"{opening}{fate(contract, either(able), most)}."
    yield Answer(headline, notes=(*notes, *known.notes))


def _as_it_went(contract: Contract, able: Sequence[Seat], most: int, board: Board) -> Iterator[str]:
    if is_the_boards(contract, board) and board.declarer in able and board.tricks is not None:
        gap = board.tricks - most
        beside = f"{abs(gap)} {'more' if gap > 0 else 'fewer'} than" if gap else "the same as"
        yield f"In the actual play, declarer took {board.tricks}, {beside} double dummy."


def _holding_the_trumps(contract: Contract, board: Board) -> tuple[Seat, ...]:
    """Nobody means the other side to play it, even if that side would go fewer down."""
    trumps, hands = contract.strain.trumps, board.deal.known
    lengths = {
        side: sum(hands[s].shape[trumps] for s in side.seats) if trumps else 0 for side in Side
    }
    return next((side.seats for side in Side if lengths[side] >= 8), ())


async def _at_table(
    contract: Contract, seats: Sequence[Seat], known: KnownTricks, context: Context
) -> str:
    """The chance on these four hands, from the best of these seats."""

    def chance(seat: Seat) -> float:
        solved = None if known.caveat else known.table[seat, contract.strain]
        return chance_at_table(context.board.deal, contract, seat, solved)

    chances = await asyncio.to_thread(lambda: {seat: chance(seat) for seat in seats})
    best = max(seats, key=chances.__getitem__)
    return f"{best.label} makes {contract.symbol} {share_of_the_time(chances[best])}"


def can_make_game(query: q.CanMakeGame, context: Context) -> AsyncGenerator[Answer]:
    board = context.board
    zone = "grand slam" if query.grand else "slam" if query.slam else "game"
    if board.deal.is_complete or board.deal.is_ending:
        return _games_that_make(query, zone, context)

    def words(prospects: Prospects) -> list[str]:
        best = prospects.options[0]
        return [f"The best {zone} is {by_whom(best)}, which {makes(best)}.", grounds(prospects)]

    among = IN_ZONE[Zone.GRAND_SLAM] if query.grand else SLAMS if query.slam else GAMES
    declarers = _in_view(context.seats(query.who), board)
    return simulated(knowing(board.deal, query.assuming, context), declarers, among, context, words)


async def _games_that_make(
    query: q.CanMakeGame, zone: str, context: Context
) -> AsyncGenerator[Answer]:
    known, seats = await best_known_tricks(context), context.seats(query.who)
    slam_level = 7 if query.grand else 6 if query.slam else None
    making, chances, nearest = [], [], []
    for game in GAMES:
        best = max(seats, key=lambda seat: known.table[seat, game.strain])
        most = known.table[best, game.strain]
        contract = Contract(max(slam_level, most - 6), game.strain) if slam_level else game
        if most < contract.tricks_needed:
            nearest.append((contract.tricks_needed - most, fate(contract, best.label, most)))
            continue
        able = [s for s in seats if known.table[s, game.strain] >= contract.tricks_needed]
        making.append(f"{contract.symbol} by {either(able)}")
        if context.board.deal.is_complete:
            chances.append(await _at_table(contract, able, known, context))
    whose = f" for {either(seats)}" if len(seats) < 4 else ""
    headline = f"A {zone} makes: {'; '.join(making)}." if making else f"No {zone} makes{whose}."
    notes = [f"That is double dummy. At the table, {'; '.join(chances)}."] if chances else []
    if not making and context.board.deal.is_complete:
        notes.append(f"At best, double dummy, {min(nearest)[1]}.")
    yield Answer(headline, notes=(*notes, *known.notes))
