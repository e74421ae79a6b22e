"""The play of the cards: its rules, a position in it, and stepping through a board's record."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import starmap, takewhile, zip_longest

from assistant.bridge.board import Board
from assistant.bridge.cards import DECK, Card, Strain, Suit
from assistant.bridge.contract import Contract
from assistant.bridge.deal import Deal, Hand
from assistant.bridge.seats import SEATS, Seat
from assistant.errors import IllegalError, IncompleteError

_SUIT_MASKS = tuple(((1 << 13) - 1) << 13 * suit for suit in range(4))
_BEATERS = [
    [
        (suit & ((1 << card) - 1)) | (0 if suit == trumps else trumps)
        for card in range(52)
        for suit in [_SUIT_MASKS[card // 13]]
    ]
    for trumps in (*_SUIT_MASKS, 0)
]
"""By strain and card: the mask of the cards that beat it."""
_IN_TURN = [[(leader + turn) % 4 for turn in range(4)] for leader in range(4)]


def winner(trick: Sequence[Card], trumps: Suit | None) -> Card:
    """Of the cards so far, with the one led first."""
    return min(trick, key=lambda card: (card.suit is not trumps, card.suit != trick[0].suit, card))


def tricks_by_seat(
    play: Sequence[Card], leader: Seat, strain: Strain
) -> Iterator[dict[Seat, Card]]:
    """Each trick from its leader. The last may be unfinished, and legality is not checked."""
    for start in range(0, len(play), 4):
        cards = play[start : start + 4]
        yield {leader.after(turn): card for turn, card in enumerate(cards)}
        leader = leader.after(cards.index(winner(cards, strain.trumps)))


def replay(deal: Deal, strain: Strain, leader: Seat, cards: Sequence[Card]) -> tuple[Seat, ...]:
    """Follow `cards` in the order played, and say who won each finished trick.

    Raises `IllegalError`, naming the trick, for a revoke or a card that its player does not hold.
    An unknown hand may play any card that is not known to be elsewhere.
    """
    # Masks throughout: this runs for every card of every imported board.
    held = [None if hand is None else hand.mask for hand in deal.hands]
    unseen, beaters = ~sum(filter(None, held)), _BEATERS[strain]
    winners: list[Seat] = []
    ahead, played = int(leader), bytes(cards)
    for start in range(0, len(played), 4):
        turns, trick = _IN_TURN[ahead], played[start : start + 4]
        led, beating = _SUIT_MASKS[trick[0] // 13], -1
        for turn, card in zip(turns, trick):  # noqa: B905 (a keyword is slow here)
            bit, hand = 1 << card, held[turn]
            if hand is None and bit & unseen:
                unseen ^= bit
            elif not (hand and bit & hand):
                again = card in played[: start + turns.index(turn)]
                fault = "which was already played" if again else "but does not hold it"
                raise _illegal(start, turn, card, fault)
            elif bit & led or not hand & led:
                held[turn] = hand ^ bit
            else:
                raise _illegal(start, turn, card, "which is a revoke")
            if bit & beating:
                beating, ahead = beaters[card], turn
        if len(trick) == 4:
            winners.append(SEATS[ahead])
    return tuple(winners)


def _illegal(index: int, seat: int, card: int, fault: str) -> IllegalError:
    player, symbol = SEATS[seat].label, DECK[card].symbol
    return IllegalError(f"At trick {index // 4 + 1} {player} plays the {symbol}, {fault}.")


@dataclass(frozen=True, slots=True)
class Position:
    """A deal or an ending, and the cards played since. Illegal play raises `IllegalError`."""

    deal: Deal
    strain: Strain
    leader: Seat
    """To the first trick."""
    played: tuple[Card, ...] = ()

    def __post_init__(self) -> None:
        if len(self.deal.known) < 4 or not self.deal[self.leader]:
            raise IncompleteError("This needs the cards of all four hands.")
        replay(self.deal, self.strain, self.leader, self.played)

    def after(self, *cards: Card) -> Position:
        return replace(self, played=self.played + cards)

    @property
    def winners(self) -> tuple[Seat, ...]:
        return replay(self.deal, self.strain, self.leader, self.played)

    @property
    def trick(self) -> tuple[Card, ...]:
        """The cards on the table."""
        return self.played[len(self.played) // 4 * 4 :]

    @property
    def trick_number(self) -> int:
        return len(self.played) // 4 + 1

    @property
    def to_play(self) -> Seat:
        return (self.leader, *self.winners)[-1].after(len(self.trick))

    @property
    def hands(self) -> tuple[Hand, ...]:
        """What each seat still holds."""
        gone = Hand.of(self.played).mask
        return tuple(Hand(self.deal.known[seat].mask & ~gone) for seat in SEATS)

    @property
    def tricks_left(self) -> int:
        """Counting the one on the table."""
        return len(self.hands[self.to_play])

    @property
    def legal_cards(self) -> tuple[Card, ...]:
        hand = tuple(self.hands[self.to_play])
        return tuple(c for c in hand if self.trick and c.suit is self.trick[0].suit) or hand

    def tricks_won(self, seat: Seat) -> int:
        """By this seat's side, so far."""
        return sum(winner.side is seat.side for winner in self.winners)


@dataclass(frozen=True, slots=True)
class Trick:
    cards: dict[Seat, Card]
    """In the order played, so the leader's is first."""
    winner: Seat | None
    """`None` until it has four cards."""


@dataclass(frozen=True, slots=True)
class Playthrough:
    """Immutable: each move returns another, and an illegal one raises `IllegalError`."""

    board: Board
    contract: Contract
    declarer: Seat
    position: Position

    @classmethod
    def of(cls, board: Board) -> Playthrough | None:
        """Before the opening lead. `None` without all 52 cards, a contract and legal play."""
        if not (board.deal.is_complete and board.contract and board.declarer):
            return None
        start = Position(board.deal, board.contract.strain, board.declarer.lho)
        try:
            start.after(*board.play)
        except IllegalError:
            return None
        return cls(board, board.contract, board.declarer, start)

    @property
    def made(self) -> int:
        """How many cards have been played."""
        return len(self.position.played)

    @property
    def followed(self) -> int:
        """How many of them are the record's."""
        pairs = zip(self.position.played, self.board.play, strict=False)
        return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))

    @property
    def on_record(self) -> bool:
        return self.followed == self.made

    @property
    def recorded(self) -> Card | None:
        """The card that was played from here at the table, if the record has one."""
        rest = self.board.play[self.made :] if self.on_record else ()
        return rest[0] if rest else None

    @property
    def is_over(self) -> bool:
        return self.made == 52

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """So far. The last is the one on the table, finished or not."""
        at = self.position
        tricks = tricks_by_seat(at.played, at.leader, at.strain)
        return tuple(starmap(Trick, zip_longest(tricks, at.winners)))

    def at(self, cards: int) -> Playthrough:
        """On the record, after so many of its cards, or as near to that as it goes."""
        return self._after(self.board.play[: max(cards, 0)])

    def play(self, card: Card) -> Playthrough:
        return self._after((*self.position.played, card))

    def back(self, cards: int = 1) -> Playthrough:
        return self._after(self.position.played[: max(self.made - cards, 0)])

    def resumed(self) -> Playthrough:
        """Where this line left the record."""
        return self.at(self.followed)

    def seen_from(self, viewer: Seat | None) -> frozenset[Seat]:
        """The hands that this seat can see by now. A spectator, `None`, sees all four."""
        if viewer is None:
            return frozenset(SEATS)
        return frozenset([viewer, self.declarer.partner] if self.made else [viewer])

    def _after(self, played: tuple[Card, ...]) -> Playthrough:
        return replace(self, position=replace(self.position, played=played))
