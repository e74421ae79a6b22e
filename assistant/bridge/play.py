"""The play of the cards."""

from __future__ import annotations

from collections.abc import Sequence

from assistant.bridge.cards import Card, Strain, Suit
from assistant.bridge.deal import Deal
from assistant.bridge.seats import SEATS, Seat
from assistant.errors import IllegalError

_SUIT_MASKS = tuple(((1 << 13) - 1) << 13 * suit for suit in range(4))


def winner(trick: Sequence[Card], trumps: Suit | None) -> Card:
    """Of the cards so far, with the one led first."""
    return min(trick, key=lambda card: (card.suit is not trumps, card.suit != trick[0].suit, card))


def replay(deal: Deal, strain: Strain, leader: Seat, cards: Sequence[Card]) -> tuple[Seat, ...]:
    """Follow `cards` in the order played, and say who won each finished trick.

    Raises `IllegalError`, naming the trick, for a revoke or a card that its player does not hold.
    An unknown hand may play any card that is not known to be elsewhere.
    """
    # Plain integers throughout: this runs for every card of every imported board.
    held = [None if hand is None else hand.mask for hand in deal.hands]
    unseen = ~sum(mask or 0 for mask in held)
    trumps = int(strain)
    winners: list[Seat] = []
    turn = ahead = int(leader)
    led = best = 0
    for index, card in enumerate(cards):
        bit, suit, hand = 1 << card, card // 13, held[turn]
        if not bit & (unseen if hand is None else hand):
            fault = "which was already played" if card in cards[:index] else "but does not hold it"
            raise _illegal(index, turn, card, fault)
        if index % 4 == 0:
            led, best, ahead = suit, card, turn
        elif suit != led and hand and hand & _SUIT_MASKS[led]:
            raise _illegal(index, turn, card, "which is a revoke")
        elif card < best if suit == best // 13 else suit == trumps:
            best, ahead = card, turn
        if hand is None:
            unseen ^= bit
        else:
            held[turn] = hand ^ bit
        if index % 4 == 3:
            winners.append(SEATS[ahead])
            turn = ahead
        else:
            turn = (turn + 1) % 4
    return tuple(winners)


def _illegal(index: int, seat: int, card: Card, fault: str) -> IllegalError:
    player = SEATS[seat].label
    return IllegalError(f"At trick {index // 4 + 1} {player} plays the {card.symbol}, {fault}.")
