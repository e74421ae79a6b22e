"""Opening-lead problems, from the club's boards or dealt for the purpose."""

from __future__ import annotations

import asyncio
import datetime
import json
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, replace

from assistant.bridge import Auction, Board, Card, Deal, Hand, Seat, Vulnerability
from assistant.chat.club_file import KeptInClubFile, seconds
from assistant.club.store import chat as store
from assistant.club.store.connection import ClubFile
from assistant.dealing import practice_deals
from assistant.dealing.parsing import parse_constraints
from assistant.errors import IllegalError, IncompleteError
from assistant.formats import read_auction
from assistant.human.explanations import nameless_auction
from assistant.questions import queries
from assistant.questions.answer import Answer, Table
from assistant.questions.conversation import Conversation, on_lead

_BOARDS_TRIED = 200
_SILENT = "east 0-11, no 6-card suit, west 0-11, no 6-card suit"

# Natural auctions that South opens and declares, and the hands that would bid them.
AUCTIONS = {
    "1NT P 3NT": "south 15-17 balanced, north 10-14, semi-balanced, no four-card major",
    "2NT P 3NT": "south 20-21 balanced, north 5-10, semi-balanced, no four-card major",
    "1NT P 2C P 2D P 3NT": "south 15-17 balanced, no four-card major, "
    "north 10-14, 4 spades or hearts, no five-card major",
    "1NT P 2C P 2H P 4H": "south 15-17 balanced, 4 hearts, north 10-14, 4 hearts, 2-4 spades",
    "1NT P 2H P 2S P 3NT P 4S": "south 15-17 balanced, 3+ spades, north 10-14 balanced, 5 spades",
    "1S P 2S P 4S": "south 18-19, 5-6 spades, north 6-9, 3 spades",
    "1H P 3H P 4H": "south 13-16, 5-6 hearts, 0-4 spades, north 10-11, 4 hearts",
    "1D P 1S P 2NT P 3NT": "south 18-19 balanced, 4+ diamonds, 2-3 spades, 2-4 hearts, "
    "north 7-12 balanced, 4 spades, 2-3 hearts",
    "1NT P 6NT": "south 15-17 balanced, north 17-19 balanced, no four-card major",
}


@dataclass(frozen=True, slots=True)
class Problem:
    key: str
    board: Board
    """All four hands, and no trace of who held them or when."""

    @property
    def leader(self) -> Seat:
        assert self.board.declarer
        return self.board.declarer.lho

    @property
    def hand(self) -> Hand:
        return self.board.deal.known[self.leader]

    @property
    def leaders_view(self) -> Board:
        """Only what the leader saw."""
        return replace(self.board, deal=Deal.of({self.leader: self.hand}), play=(), tricks=None)


@dataclass(frozen=True, slots=True)
class VoteResult:
    """What a member sees after choosing."""

    problem: Problem
    choice: Card
    """Their first, which is the one that counts."""
    votes: Mapping[Card, int]
    """Most popular first."""
    simulation: Answer


class Problems(KeptInClubFile):
    async def set(
        self, simulator: Conversation, now: datetime.datetime, *, from_club: bool | None = None
    ) -> Problem:
        """A new problem, simulated once so that every member sees the same figures.

        By default it is from the club's boards if any is left to use, and otherwise dealt.
        """
        board = None if from_club is False else await self._read(_from_club, None)
        if from_club and not board:
            raise IncompleteError(
                "The club has no unused board with all four hands and an auction."
            )
        problem = Problem(secrets.token_hex(8), board or await asyncio.to_thread(_dealt))
        simulator.turn_to([problem.leaders_view])
        answer = await simulator.ask(queries.WhatToLead())
        simulation = _encode(answer)
        await self._write(
            lambda db: store.add_problem(db, problem.key, problem.board, simulation, seconds(now))
        )
        return problem

    async def vote(self, key: str, member: int, card: Card) -> VoteResult:
        def vote(db: ClubFile) -> VoteResult:
            if not (found := store.read_problem(db, key)):
                raise IncompleteError("That problem has closed.")
            problem, simulation = Problem(key, found[0]), _decode(found[1])
            if card not in problem.hand:
                raise IllegalError(f"{problem.leader.label} does not hold the {card.symbol}.")
            choice = store.vote(db, key, member, card)
            return VoteResult(problem, choice, store.votes(db, key), simulation)

        return await self._write(vote)


def _from_club(db: ClubFile) -> Board | None:
    used = {board.deal for board in store.problem_boards(db)}
    for board in store.club_boards_at_random(db, _BOARDS_TRIED):
        auction = nameless_auction(board)
        if auction and auction.contract and board.deal.is_complete and board.deal not in used:
            bare = _bid(board.deal, auction, board.vulnerability)
            return replace(bare, play=board.play[:1], tricks=board.tricks)
    return None


def _encode(answer: Answer) -> str:
    tables = [{"columns": table.columns, "rows": table.rows} for table in answer.tables]
    return json.dumps({"headline": answer.headline, "tables": tables, "notes": answer.notes})


def _decode(text: str) -> Answer:
    kept = json.loads(text)
    tables = tuple(Table.of(table["columns"], table["rows"]) for table in kept["tables"])
    return Answer(kept["headline"], tables, tuple(kept["notes"]))


def _bid(deal: Deal, auction: Auction, vulnerability: Vulnerability | None) -> Board:
    assert auction.declarer
    return replace(on_lead(deal.known[auction.declarer.lho], auction, vulnerability), deal=deal)


def _dealt() -> Board:
    calls, hands = secrets.choice(list(AUCTIONS.items()))
    [board] = practice_deals(parse_constraints(f"{hands}, {_SILENT}"), 1, secrets.randbits(32))
    auction = read_auction(f"{calls} AP", Seat.SOUTH)
    return _bid(board.deal, auction, secrets.choice(list(Vulnerability)))
