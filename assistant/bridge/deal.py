"""Hands and deals."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import combinations

from assistant.bridge.cards import DECK, RANKS, SUITS, Card, Suit
from assistant.bridge.seats import SEATS, Seat
from assistant.errors import IllegalError, IncompleteError, UnreadableError

_WHOLE_SUIT = (1 << 13) - 1
_WHOLE_DECK = (1 << 52) - 1


@cache
def _ranks_of(holding: int) -> str:
    return "".join(rank for place, rank in enumerate(RANKS) if holding >> place & 1)


@dataclass(frozen=True, slots=True)
class Hand:
    """A set of cards. Bit `n` of `mask` stands for `DECK[n]`.

    The number of cards is checked by `Deal`, which can say whose hand is wrong.
    """

    mask: int

    @classmethod
    def of(cls, cards: Iterable[Card]) -> Hand:
        mask = 0
        for card in cards:
            if mask >> card & 1:
                raise IllegalError(f"The {card.symbol} appears twice in one hand.")
            mask |= 1 << card
        return cls(mask)

    @classmethod
    def parse(cls, text: str) -> Hand:
        """Read exactly what `str` writes: "AKJ643.92.75.KQ3". `formats` reads looser forms."""
        holdings = text.split(".")
        if len(holdings) != 4:
            raise UnreadableError(f"{text!r} is not four suits with dots between them.")
        suits = zip("SHDC", holdings, strict=True)
        return cls.of(Card.parse(suit + rank) for suit, ranks in suits for rank in ranks)

    def holding(self, suit: Suit) -> str:
        """The ranks held in a suit, from the top: "KQ3"."""
        return _ranks_of(self.mask >> 13 * suit & _WHOLE_SUIT)

    @property
    def shape(self) -> tuple[int, ...]:
        """Suit lengths, spades first."""
        return tuple(len(self.holding(suit)) for suit in SUITS)

    def __contains__(self, card: Card) -> bool:
        return bool(self.mask >> card & 1)

    def __iter__(self) -> Iterator[Card]:
        return (card for card in DECK if card in self)

    def __len__(self) -> int:
        return self.mask.bit_count()

    def __str__(self) -> str:
        return ".".join([_ranks_of(self.mask >> shift & _WHOLE_SUIT) for shift in (0, 13, 26, 39)])

    def __repr__(self) -> str:
        return f"Hand.parse('{self}')"


@dataclass(frozen=True, slots=True)
class Deal:
    """The hands of North, East, South and West; `None` where a hand is unknown.

    The known hands share no card and are equally long: thirteen cards, or fewer in an ending.
    Anything else raises `IllegalError`.
    """

    hands: tuple[Hand | None, ...] = (None,) * 4

    def __post_init__(self) -> None:
        if len(self.hands) != 4:
            raise IllegalError(f"A deal has four hands, not {len(self.hands)}.")
        sizes, dealt = set(), 0
        for hand in self.hands:
            if hand is not None:
                sizes.add(size := hand.mask.bit_count())
                if dealt & hand.mask or len(sizes) > 1 or size > 13:
                    raise self._illegal()
                dealt |= hand.mask

    def _illegal(self) -> IllegalError:
        known = self.known
        sizes = [len(hand) for hand in known.values()]
        size = 13 if any(count >= 13 for count in sizes) else max(sizes, key=sizes.count)
        for seat, hand in sorted(known.items(), key=lambda held: -len(held[1])):
            if len(hand) != size:
                cards = "1 card" if len(hand) == 1 else f"{len(hand)} cards"
                return IllegalError(f"{seat.label} has {cards}, not {size}.")
        card, first, second = next(
            (card, first.label, second.label)
            for first, second in combinations(known, 2)
            for card in Hand(known[first].mask & known[second].mask)
        )
        return IllegalError(f"The {card.symbol} is dealt to both {first} and {second}.")

    @classmethod
    def of(cls, hands: Mapping[Seat, Hand]) -> Deal:
        """A deal of these hands. Three whole hands imply the fourth."""
        given = cls(tuple(map(hands.get, SEATS)))
        if len(hands) != 3:
            return given
        rest = Hand(_WHOLE_DECK - sum(hand.mask for hand in hands.values()))
        return cls(tuple(hands.get(seat, rest) for seat in SEATS)) if len(rest) == 13 else given

    @classmethod
    def parse(cls, text: str) -> Deal:
        """Read what `str` writes: a seat, a colon, then four hands clockwise, "-" if unknown."""
        first, _, rest = text.partition(":")
        start, hands = Seat.parse(first), rest.split()
        if len(hands) != 4:
            raise UnreadableError(f"A deal has four hands, not {len(hands)}.")
        return cls.of({start.after(i): Hand.parse(h) for i, h in enumerate(hands) if h != "-"})

    @property
    def known(self) -> dict[Seat, Hand]:
        return {s: hand for s, hand in zip(SEATS, self.hands, strict=True) if hand is not None}

    @property
    def is_complete(self) -> bool:
        """Whether all 52 cards are placed."""
        return sum([hand.mask for hand in self.hands if hand is not None]) == _WHOLE_DECK

    @property
    def is_ending(self) -> bool:
        """Whether all four hands are known, and some tricks have gone."""
        return len(self.hands[0] or ()) < 13 and all(self.hands)

    def whole_hands(self) -> tuple[Hand, ...]:
        """All four hands, North first. Raises `IncompleteError` unless the deal is complete."""
        known = self.known
        if missing := [seat.label for seat in SEATS if seat not in known]:
            seats = " and ".join(filter(None, [", ".join(missing[:-1]), missing[-1]]))
            verb = "is" if len(missing) == 1 else "are"
            raise IncompleteError(f"This needs all four hands, and {seats} {verb} unknown.")
        if (size := len(known[Seat.NORTH])) != 13:
            raise IncompleteError(f"This needs all 52 cards, and each hand has only {size}.")
        return tuple(known.values())

    def holder(self, card: Card) -> Seat | None:
        for seat, hand in zip(SEATS, self.hands, strict=True):
            if hand is not None and card in hand:
                return seat
        return None

    def __getitem__(self, seat: Seat) -> Hand | None:
        return self.hands[seat]

    def __str__(self) -> str:
        return "N:" + " ".join(["-" if hand is None else str(hand) for hand in self.hands])

    def __repr__(self) -> str:
        return f"Deal.parse('{self}')"
