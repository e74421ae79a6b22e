"""The suit that a cheat leads, and the card that anybody leads from a suit."""

from __future__ import annotations

from assistant.bridge import SUITS, Card, Hand, Strain, Suit
from assistant.evaluation.honours import work
from assistant.human.carding import standard_leads


def partners_best_suit(hand: Hand, partner: Hand) -> Suit:
    def strength(suit: Suit) -> tuple[float, int]:
        return work.of_holding(partner.holding(suit)), len(partner.holding(suit))

    return max((suit for suit in SUITS if hand.holding(suit)), key=strength)


def standard_card(hand: Hand, suit: Suit, strain: Strain) -> Card:
    rank, *_ = standard_leads(hand.holding(suit), suit, strain)
    return Card.parse(f"{suit}{rank}")
