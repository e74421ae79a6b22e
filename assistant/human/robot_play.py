"""The play of a board, by a club player's rules of thumb and from what each seat can see."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace

from assistant.bridge import DECK, SUITS, Card, Contract, Deal, Hand, Seat, Strain, Suit, winner
from assistant.human.leads import HONOURS, standard_card

Suits = Sequence[Sequence[Card]]
"""Some cards, by suit and from the top. The lower number is the higher card."""

_RUNNING_OUT = 7  # with fewer cards of a suit about, a winner kept may be a winner lost


@dataclass(frozen=True, slots=True)
class Seen:
    """All that the player on turn knows."""

    own: Suits
    partner: Suits
    """Empty for a defender."""
    next_hand: Suits
    """What the left-hand opponent may hold."""
    against: Suits
    """What either opponent may hold."""
    trumps: Suit | None

    def follow(self, trick: Sequence[Card]) -> Card:
        suit, best = trick[0].suit, winner(trick, self.trumps)
        threats = self.next_hand[suit] if len(trick) < 3 else []
        is_ours = len(trick) - trick.index(best) == 2
        is_safe = is_ours and (best.suit is not suit or not threats or best < threats[0])
        if not (cards := self.own[suit]):
            return self._ruff_or_discard(trick, is_safe)
        over = [card for card in cards if card < best] if best.suit is suit else []
        sure = [card for card in over if not threats or card < threats[0]]
        if is_safe or not over:
            return cards[-1]
        if len(trick) == 1:
            if self._partner_wins(suit) or (self.partner[suit] and self.partner[suit][0] < over[0]):
                return cards[-1]
            if sure and (any(self.partner) or len(self.against[suit]) < _RUNNING_OUT):
                return sure[-1]
            return over[-1] if best.rank in HONOURS else cards[-1]
        finesses = [card for card in [*over, *[best] * is_ours] if self._above(card) == 1]
        if any(self.partner) and finesses and len(threats) > self._top_tricks(suit) + 1:
            return cards[-1] if best in finesses else finesses[-1]
        if sure:
            return sure[-1]
        equals = [card for card in over if self._above(card) == self._above(over[0])]
        return cards[-1] if is_ours and self._above(best) == self._above(over[0]) else equals[-1]

    def declare(self, needed: int) -> Card:
        """Take ruffs, draw trumps, set up tricks while short of them, and then cash."""
        held, trumps = [suit for suit in SUITS if self.own[suit]], self.trumps
        sides = [suit for suit in held if suit is not trumps] or held
        counts = {suit: self._tricks(suit) for suit in SUITS}
        if trumps:
            can_ruff = 0 < len(self.partner[trumps]) <= len(self.own[trumps])
            for suit in sides if can_ruff else ():
                if not self.partner[suit] and self._above(self.own[suit][-1]):
                    return self.own[suit][-1]
            out = self.against[trumps]
            if trumps in held and out and (len(out) > 1 or counts[trumps][0]):
                return self._develop(trumps)
        for suit in sides:  # partner cannot lead back to these
            if not self.partner[suit] and counts[suit][0] == len(self.own[suit]):
                return self.own[suit][0]
        promising = max(sides, key=lambda suit: (counts[suit][1] - counts[suit][0], counts[suit]))
        is_short = sum(now for now, _ in counts.values()) < needed
        if (is_short or trumps) and counts[promising][1] > counts[promising][0]:
            return self._develop(promising)
        return self._lead(max(sides, key=lambda suit: counts[suit][0]))

    def defend(self, strain: Strain, first: Suit, dummy: Suits) -> Card:
        """Cash winners, go on with the suit first led, or lead up to dummy's weakness."""

        def appeal(suit: Suit) -> float:
            ruffed = bool(self.trumps and dummy[self.trumps] and not dummy[suit])
            is_master = self._above(self.own[suit][0]) == 0
            strength = sum(card.rank in HONOURS for card in dummy[suit])
            again = (suit is first) * (1 if self.trumps else 4)
            return 3 * is_master + again - strength - 6 * ruffed - 3 * (suit is self.trumps)

        suit = max((suit for suit in SUITS if self.own[suit]), key=appeal)
        cards = self.own[suit]
        if self._above(cards[0]) == 0 and len(self.against[suit]) < _RUNNING_OUT:
            return cards[0]
        return standard_card(Hand.of(cards), suit, strain)

    def _above(self, card: Card) -> int:
        return bisect_left(self.against[card // 13], card)

    def _partner_wins(self, suit: Suit) -> bool:
        return bool(self.partner[suit]) and self._above(self.partner[suit][0]) == 0

    def _top_tricks(self, suit: Suit) -> int:
        return sum(self._above(card) == 0 for card in [*self.own[suit], *self.partner[suit]])

    def _tricks(self, suit: Suit) -> tuple[int, int]:
        """Declarer's side's, from the top, and after losing what must be lost to a fair break."""
        ours = sorted([*self.own[suit], *self.partner[suit]])
        rounds = max(len(self.own[suit]), len(self.partner[suit]))
        guarded = min(len(self.against[suit]) // 2 + 1, len(self.against[suit]), rounds)
        lost = won = 0
        while lost + won < guarded:
            if self._above(ours[lost + won]) > lost:
                lost += 1
            else:
                won += 1
        return min(self._top_tricks(suit), rounds) if lost else rounds, rounds - lost

    def _develop(self, suit: Suit) -> Card:
        """First cross to the other hand, to lead towards a tenace."""
        ranks = [self._above(card) for card in self.own[suit]]
        if ranks.count(1) and ranks[0] == 0 and self.partner[suit] and not self._partner_wins(suit):
            for entry in SUITS:
                if self._partner_wins(entry) and self.own[entry] and len(self.against[suit]) > 3:
                    return self.own[entry][-1]
        return self._lead(suit)

    def _lead(self, suit: Suit) -> Card:
        """The short hand's winners first, the top of a sequence, or else towards the honours."""
        own, partner = self.own[suit], self.partner[suit]
        if self._above(own[0]) == 0:
            is_short = len(partner) < len(own) and self._partner_wins(suit)
            return own[-1] if is_short else own[0]
        if self._partner_wins(suit) and self._above(own[0]) > 1:
            return own[-1]
        equals = sum(self._above(card) == self._above(own[0]) for card in [*own, *partner])
        return own[0] if equals > 1 and own[0].rank in HONOURS else own[-1]

    def _ruff_or_discard(self, trick: Sequence[Card], is_safe: bool) -> Card:
        if self.trumps and not (is_safe or (len(trick) == 1 and self._partner_wins(trick[0].suit))):
            for card in reversed(self.own[self.trumps]):
                if winner([*trick, card], self.trumps) == card:
                    return card

        def worth(suit: Suit) -> tuple[bool, int, bool, int]:
            cards = self.own[suit]
            after = replace(self, own=[each[:-1] if each is cards else each for each in self.own])
            loss = self._tricks(suit)[1] - after._tricks(suit)[1] if any(self.partner) else 0
            is_guard = len(cards) <= self._above(cards[0]) + 1 <= 3 or not self._above(cards[-1])
            return suit is self.trumps, loss, is_guard, -self._above(cards[-1])

        return self.own[min((suit for suit in SUITS if self.own[suit]), key=worth)][-1]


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
