"""The play of the cards."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from assistant.bridge.cards import Card, Strain
from assistant.bridge.deal import Deal
from assistant.bridge.seats import SEATS, Seat
from assistant.errors import IllegalError

_SUIT_MASKS = tuple(((1 << 13) - 1) << 13 * suit for suit in range(4))


@dataclass(frozen=True, slots=True)
class Play:
    """Legal play so far: who won each finished trick."""

    winners: tuple[Seat, ...]

    def tricks_won(self, seat: Seat) -> int:
        """Tricks taken by this seat's side."""
        return self.winners.count(seat) + self.winners.count(seat.partner)


def replay(deal: Deal, strain: Strain, leader: Seat, cards: Sequence[Card]) -> Play:
    """Follow `cards` in the order played.

    Raises `IllegalError`, naming the trick, for a revoke or a card that its player does not hold.
    An unknown hand may play any card that is not known to be elsewhere.
    """
    # Plain integers throughout: this runs for every card of every imported board.
    held = [None if hand is None else hand.mask for hand in deal.hands]
    unseen = ~sum(mask or 0 for mask in held)
    trumps = int(strain)
    winners: list[Seat] = []
    turn = winner = int(leader)
    led = best = 0
    for index, card in enumerate(cards):
        bit, suit, hand = 1 << card, card // 13, held[turn]
        if not bit & (unseen if hand is None else hand):
            fault = "which was already played" if card in cards[:index] else "but does not hold it"
            raise _illegal(index, turn, card, fault)
        if index % 4 == 0:
            led, best, winner = suit, card, turn
        elif suit != led and hand and hand & _SUIT_MASKS[led]:
            raise _illegal(index, turn, card, "which is a revoke")
        elif card < best if suit == best // 13 else suit == trumps:
            best, winner = card, turn
        if hand is None:
            unseen ^= bit
        else:
            held[turn] = hand ^ bit
        if index % 4 == 3:
            winners.append(SEATS[winner])
            turn = winner
        else:
            turn = (turn + 1) % 4
    return Play(tuple(winners))


def _illegal(index: int, seat: int, card: Card, fault: str) -> IllegalError:
    player = SEATS[seat].label
    return IllegalError(f"At trick {index // 4 + 1} {player} plays the {card.symbol}, {fault}.")
