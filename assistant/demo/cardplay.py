"""The play of a board, in which a player sees one hand, dummy, and the cards that have gone."""

from __future__ import annotations

from assistant.bridge import DECK, SUITS, Card, Contract, Deal, Seat, winner
from assistant.demo.tactics import Seen, Suits


def play_out(deal: Deal, contract: Contract, declarer: Seat, lead: Card) -> tuple[list[Card], int]:
    """All the cards in order, and declarer's tricks."""
    held = [set(hand) for hand in deal.whole_hands()]
    lacks: list[set[Card]] = [set() for _ in held]
    played, tricks = [lead], 0
    trumps, dummy, leader = contract.strain.trumps, declarer.partner, declarer.lho
    held[leader].remove(lead)

    def seen_from(seat: Seat) -> Seen:
        partner = held[seat.partner] if seat.side is declarer.side else set()
        unseen = set(DECK).difference(played, held[seat], partner, held[dummy])
        left, right = (
            held[dummy] if each is dummy else unseen - lacks[each]
            for each in (seat.lho, seat.after(3))
        )
        own, partners, next_hand, against = map(_by_suit, (held[seat], partner, left, left | right))
        return Seen(own, partners, next_hand, against, trumps)

    while len(played) < 52:
        trick = played[len(played) // 4 * 4 :]
        seat = leader.after(len(trick))
        if trick:
            card = seen_from(seat).follow(trick)
            if card.suit is not trick[0].suit:
                lacks[seat].update(DECK[13 * trick[0].suit :][:13])
        elif seat.side is declarer.side:
            card = seen_from(seat).declare(contract.tricks_needed - tricks)
        else:
            card = seen_from(seat).defend(contract.strain, lead.suit, _by_suit(held[dummy]))
        held[seat].remove(card)
        played.append(card)
        if len(trick) == 3:
            leader = leader.after(played[-4:].index(winner(played[-4:], trumps)))
            tricks += leader.side is declarer.side
    return played, tricks


def _by_suit(cards: set[Card]) -> Suits:
    suits: list[list[Card]] = [[] for _ in SUITS]
    for card in sorted(cards):
        suits[card // 13].append(card)
    return suits
