"""A moment in the play."""

from __future__ import annotations

from dataclasses import dataclass, replace

from assistant.bridge.cards import Card, Strain
from assistant.bridge.deal import Deal, Hand
from assistant.bridge.play import replay
from assistant.bridge.seats import SEATS, Seat
from assistant.errors import IncompleteError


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
