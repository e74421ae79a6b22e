"""The contract, declarer and cards that a question means, whether or not they were played."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from assistant.bridge import DECK, SEATS, Board, Card, Contract, Position, Seat, Side, Suit
from assistant.display import phrases
from assistant.display.text import count
from assistant.errors import IllegalError, IncompleteError
from assistant.questions import queries as q
from assistant.questions.answering.known_tricks import best_known_tricks
from assistant.questions.context import Context

_A_SUIT = 7  # the fewest cards with which a side's bid of a suit can have been natural


@dataclass(frozen=True, slots=True)
class Setting:
    contract: Contract
    declarer: Seat
    notes: tuple[str, ...] = ()
    """Why this is declarer, if neither the question nor the record said."""

    @classmethod
    async def of(cls, named: Contract | None, declarer: Seat | None, context: Context) -> Setting:
        board = context.board
        contract = contract_meant(named, board)
        if declarer := declarer or declarer_at_table(contract, board):
            return cls(contract, declarer)
        declarer, why = await _likely_declarer(contract, context)
        note = f'{declarer.label} {why}. For another declarer, add "by" and the seat.'
        return cls(contract, declarer, (note,))

    def __str__(self) -> str:
        return f"{self.contract.symbol} by {self.declarer.label}"

    def was_played(self, board: Board) -> bool:
        """At any level, since that does not change who leads or what is trumps."""
        return self.declarer is declarer_at_table(self.contract, board)

    def applied_to(self, board: Board) -> Board:
        if not self.was_played(board):
            board = replace(board, auction=None, play=(), tricks=None)
        return replace(board, contract=self.contract, declarer=self.declarer)

    def start(self, board: Board) -> Position:
        return Position(board.deal, self.contract.strain, self.declarer.lho)

    def takes(self, tricks: int) -> str:
        """Such as "4♠ by North takes 9 tricks (down 1)"."""
        return f"{self} takes {count(tricks, 'trick')} ({phrases.outcome(self.contract, tricks)})"


def contract_meant(named: Contract | None, board: Board) -> Contract:
    if contract := named or board.contract:
        return contract
    raise IncompleteError("This board has no contract. What is the contract?")


def declarer_at_table(contract: Contract, board: Board) -> Seat | None:
    return board.declarer if board.contract and board.contract.strain is contract.strain else None


def suit_meant(named: q.NamedSuit, contract: Contract | None) -> Suit:
    if isinstance(named, Suit):
        return named
    if not contract:
        raise IncompleteError("This board has no contract. Which suit is trumps?")
    if not contract.strain.trumps:
        raise IllegalError(f"{contract.symbol} has no trumps.")
    return contract.strain.trumps


def cards_meant(led: q.Led, contract: Contract | None) -> tuple[Card, ...]:
    """The card, or all thirteen of the suit."""
    if isinstance(led, Card):
        return (led,)
    suit = suit_meant(led, contract)
    return tuple(card for card in DECK if card.suit is suit)


def named(cards: Collection[Card]) -> str:
    """What `cards_meant` gave, as "the ♥2" or "a heart"."""
    first, *others = cards
    return f"a {first.suit.name.lower()[:-1]}" if others else f"the {first.symbol}"


def among(held: Iterable[Card], asked: Collection[Card], seat: Seat) -> list[Card]:
    """This seat's cards that were asked about, in the order of `held`. There must be one."""
    if cards := [card for card in held if card in asked]:
        return cards
    raise IllegalError(f"{seat.label} does not hold {named(asked)}.")


async def _likely_declarer(contract: Contract, context: Context) -> tuple[Seat, str]:
    """Of a contract that was not played; and the reason."""
    board, strain = context.board, contract.strain
    hands, trumps = board.deal.known, strain.trumps
    if bidder := _first_to_bid(contract, board):
        return bidder, f"bid {strain.symbol} first for {bidder.side}"
    if not board.deal.is_complete:
        if len({seat.side for seat in hands}) != 1:
            raise IncompleteError("Who is declarer?")
        longer = max(hands, key=lambda seat: (hands[seat].shape[trumps] if trumps else 0, seat))
        return longer, "is taken to be declarer"
    table = (await best_known_tricks(context)).table
    if not trumps:
        return max(SEATS, key=lambda seat: table[seat, strain]), "is the best declarer"
    side = max(Side, key=lambda side: _trumps_held(side, contract, board))
    declarer = max(side.seats, key=lambda seat: (table[seat, strain], hands[seat].shape[trumps]))
    return declarer, f"is the better declarer for {side}, who hold the {trumps.name.lower()}"


def _first_to_bid(contract: Contract, board: Board) -> Seat | None:
    """Who would declare by the auction. A cue bid or a splinter does not make the suit theirs."""
    if not (auction := board.auction):
        return None
    places = [i for i, c in enumerate(auction.calls) if c.bid and c.bid[1] is contract.strain]
    natural = [auction.caller(i).side for i in places if i not in auction.alerted]
    sides = [side for side in natural if _trumps_held(side, contract, board) >= _A_SUIT]
    if not sides:
        return None
    side = max(sides, key=sides.count)
    return next(seat for seat in map(auction.caller, places) if seat.side is side)


def _trumps_held(side: Side, contract: Contract, board: Board) -> int:
    """At most: all that the other side is not known to hold."""
    trumps, known = contract.strain.trumps, board.deal.known
    theirs = (hand for seat, hand in known.items() if seat.side is not side)
    return 13 - sum(hand.shape[trumps] for hand in theirs) if trumps else 13
