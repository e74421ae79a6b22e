"""Suits, strains and cards."""

from __future__ import annotations

from enum import IntEnum

from assistant.errors import UnreadableError

RANKS = "AKQJT98765432"


class Ordinal(IntEnum):
    """An index that is always true, so that `if declarer:` does not lose North."""

    def __bool__(self) -> bool:
        return True

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


class Suit(Ordinal):
    """In the order that a hand is written."""

    SPADES = 0
    HEARTS = 1
    DIAMONDS = 2
    CLUBS = 3

    @property
    def symbol(self) -> str:
        return "♠♥♦♣"[self]

    def __str__(self) -> str:
        return "SHDC"[self]


SUITS = tuple(Suit)


class Strain(Ordinal):
    """What a contract is played in. A suit strain has its suit's number."""

    SPADES = 0
    HEARTS = 1
    DIAMONDS = 2
    CLUBS = 3
    NOTRUMP = 4

    @property
    def trumps(self) -> Suit | None:
        return None if self is Strain.NOTRUMP else SUITS[self]

    @property
    def symbol(self) -> str:
        return self.trumps.symbol if self.trumps else "NT"

    def __str__(self) -> str:
        return str(self.trumps or "NT")


STRAINS = tuple(Strain)


class Card(int):
    """A card is its place in the deck: 0 is the spade ace and 51 the club two.

    Within a suit, the lower number is the higher card.
    """

    __slots__ = ()

    @classmethod
    def parse(cls, text: str) -> Card:
        """Read "HK" or "d10": the suit, then the rank, in any letter case."""
        try:
            return _CARD_NAMES[text.upper()]
        except KeyError:
            raise UnreadableError(f"{text!r} is not a card.") from None

    @property
    def suit(self) -> Suit:
        return SUITS[self // 13]

    @property
    def rank(self) -> str:
        """One of `RANKS`."""
        return RANKS[self % 13]

    @property
    def symbol(self) -> str:
        """For people: "♥K"."""
        return self.suit.symbol + self.rank

    def __bool__(self) -> bool:
        return True

    def __str__(self) -> str:
        return _CARD_TEXTS[self]

    def __repr__(self) -> str:
        return f"Card.parse('{self}')"


DECK = tuple(Card(place) for place in range(52))
_CARD_TEXTS = tuple(f"{suit}{rank}" for suit in SUITS for rank in RANKS)
_CARD_NAMES = {name: card for card in DECK for name in (str(card), str(card).replace("T", "10"))}
