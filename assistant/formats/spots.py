"""An x stands for a small card: the lowest of its suit that no hand shows."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TypeVar

from assistant.bridge import SUITS
from assistant.errors import IllegalError

ASSUMED = "Each x was taken as the lowest card left in its suit, so the answer assumes them."

_Holder = TypeVar("_Holder")


def filled(hands: Mapping[_Holder, str]) -> dict[_Holder, str]:
    """These hands, in capitals and dotted or lettered, with a card for every X.

    Raises `IllegalError` if a suit has too few small cards left.
    """
    shown = {card for hand in hands.values() for card in _by_suit(hand)}
    spare = [[rank for rank in "T98765432" if (suit, rank) not in shown] for suit in range(4)]

    def card(suit: int, rank: str) -> str:
        if rank == "X" and not spare[suit]:
            name = SUITS[suit].name.lower()
            raise IllegalError(f"There are not enough small {name} for every x.")
        return spare[suit].pop() if rank == "X" else rank

    return {
        holder: "".join(card(suit, rank) for suit, rank in _by_suit(hand))
        for holder, hand in hands.items()
    }


def _by_suit(hand: str) -> Iterator[tuple[int, str]]:
    """Each character, with the suit in which it stands."""
    suit = 0
    for character in hand.replace("10", "T"):
        suit = "SHDC".index(character) if character in "SHDC" else min(suit + (character == "."), 3)
        yield suit, character
