"""What the constraints settle before any dealing, and why some can never be met."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from assistant.bridge import DECK, SEATS, Deal, Seat, Side
from assistant.dealing.constraints import Constraints, Holders
from assistant.dealing.constraints.conditions import AllOf, Between, Owner, owner_label, owners
from assistant.dealing.constraints.quantities import LENGTHS, POINTS, SHAPES, Quantity
from assistant.dealing.hands import UNDEALT, Hands, open_profiles
from assistant.errors import IllegalError, IncompleteError


def place_cards(limits: Sequence[Between], known: Deal) -> Holders:
    """[card]: the known hands, and each card that a seat must hold. The rest are `UNDEALT`."""
    placed = np.full(len(DECK), UNDEALT, np.int8)
    for seat, hand in known.known.items():
        if len(hand) != 13:
            raise IncompleteError(f"Dealing needs whole hands, and {seat.label}'s is not.")
        placed[list(hand)] = seat
    for limit in limits:
        seat, *partner = limit.owner
        if not partner and limit.low == limit.quantity.total:
            for card in (card for card in DECK if limit.quantity.values[card]):
                if placed[card] not in (UNDEALT, seat):
                    both = f"{SEATS[placed[card]].label} and {seat.label}"
                    raise IllegalError(f"No deal fits: {both} cannot both hold the {card.symbol}.")
                placed[card] = seat
    return placed


def hands_of(seat: Seat, constraints: Constraints, placed: Holders, known: Deal) -> Hands:
    """The hands left open to a seat. Raises `IllegalError` if there are none."""
    hands = Hands(seat, placed, open_profiles(AllOf(constraints.conditions), seat))
    if hands.counts.any():
        return hands
    own = Constraints(tuple(c for c in constraints.conditions if (seat,) in owners(c)))
    if known[seat]:
        raise IllegalError(f"{seat.label}'s known hand does not fit: {own}.")
    elsewhere = ", with the cards held elsewhere" * bool(
        np.isin(placed, [UNDEALT, seat], invert=True).any()
    )
    raise IllegalError(f"No hand fits{elsewhere}: {own}.")


def check_totals(limits: Sequence[Between], hands: Sequence[Hands], placed: Holders) -> None:
    """Raise `IllegalError` if the hands need more of something than there is, or leave some out."""
    for quantity in dict.fromkeys([POINTS, *LENGTHS, *(limit.quantity for limit in limits)]):
        stated = [limit for limit in limits if limit.quantity == quantity]
        seats = [
            _narrowed((each.seat,), quantity, _span(each, quantity, placed), stated)
            for each in hands
        ]
        sides = [_narrowed(side.seats, quantity, _sum(seats[side::2]), stated) for side in Side]
        least, most = _sum(sides)
        if not least <= quantity.total <= most:
            held = f"at least {least}" if least > quantity.total else f"at most {most}"
            raise IllegalError(
                f"No deal fits: the hands would hold {held} {quantity.name}, "
                f"and the deck has {quantity.total}."
            )


def _span(hands: Hands, quantity: Quantity, placed: Holders) -> tuple[int, int]:
    """The least and the most of a quantity that a seat can hold."""
    if quantity == POINTS:
        amounts = np.flatnonzero(hands.counts.any(axis=0))
    elif quantity in LENGTHS:
        amounts = SHAPES[hands.counts.any(axis=1), LENGTHS.index(quantity)]
    else:
        own = placed == hands.seat
        complete = own.sum() == 13
        amounts = quantity.count(np.array([own, own | (placed == UNDEALT) & ~complete])).astype(int)
    return int(amounts.min()), int(amounts.max())


def _sum(spans: Sequence[tuple[int, int]]) -> tuple[int, int]:
    return sum(low for low, _ in spans), sum(high for _, high in spans)


def _narrowed(
    owner: Owner, quantity: Quantity, span: tuple[int, int], stated: Sequence[Between]
) -> tuple[int, int]:
    low, high = span[0], min(span[1], max(span[0], quantity.total))
    for limit in (limit for limit in stated if limit.owner == owner):
        if limit.low > high or limit.high < low:
            bound = f"at most {high}" if limit.low > high else f"at least {low}"
            raise IllegalError(
                f"No deal fits: {owner_label(owner)} would hold {bound} {quantity.name}, "
                f"but must have {limit.words}."
            )
        low, high = max(low, limit.low), min(high, limit.high)
    return low, high
