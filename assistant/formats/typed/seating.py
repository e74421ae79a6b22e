"""Which typed hands make one deal, and who holds each."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from assistant.bridge import SEATS, Deal, Hand, Seat
from assistant.errors import AmbiguousError, IllegalError, KibitzError, UnreadableError
from assistant.formats.typed.arrangement import Placed
from assistant.formats.typed.spelling import Spelling, ranks_of, spellings

_BY_DECLARER = ("declarer", "dummy")
_UNCLEAR = "It is not clear who sits where: label the hands N, E, S and W."

_NORTH, _EAST, _SOUTH, _WEST = SEATS
_COMPASS = {  # by how many hands stand side by side, from the top
    (1,): (_SOUTH,),
    (1, 1): (_NORTH, _SOUTH),
    (2,): (_WEST, _EAST),
    (1, 2): (_NORTH, _WEST, _EAST),
    (2, 1): (_WEST, _EAST, _SOUTH),
    (1, 2, 1): (_NORTH, _WEST, _EAST, _SOUTH),
}
_DRAWN = ((1,), (1, 2), (2, 1), (1, 2, 1))
_SLIPS = {2: 0, 3: 2, 4: 4}
"""So many hands with no more cards in common than this are one deal, mistyped."""

Bands = list[list[Placed]]


def settle_roles(hands: list[Placed], declarer: Seat | None) -> str | None:
    """Turn each role into a seat, and say what that assumed. Raises `AmbiguousError`."""
    by_declarer = [hand for hand in hands if hand.role in _BY_DECLARER]
    by_writer = [hand for hand in hands if hand.role and hand.role not in _BY_DECLARER]
    others = [hand for hand in hands if not hand.role]
    if len(others) == len(hands):
        return None
    writer = Seat.SOUTH
    if by_writer and others:  # "West: … Partner: …" is written by West
        if len(others) > 1 or any(hand.seat is Seat.SOUTH for hand in by_writer):
            raise AmbiguousError(_UNCLEAR)
        writer = others[0].seat = others[0].seat or Seat.SOUTH
    elif by_writer and by_declarer and declarer not in (None, Seat.SOUTH):
        raise AmbiguousError(_UNCLEAR)  # the writer may be declarer, or either defender
    for group, anchor in ((by_writer, writer), (by_declarer, declarer or Seat.SOUTH)):
        for hand in group:
            hand.seat = hand.seat and hand.seat.after(anchor - Seat.SOUTH)
    if len({hand.seat for hand in hands} - {None}) < len(hands):
        raise AmbiguousError(_UNCLEAR)
    roles = {hand.role for hand in by_declarer}
    if not declarer and roles and (others or (by_writer and "declarer" not in roles)):
        return "No declarer is named, so it was taken to be South."
    return None


@dataclass(frozen=True, slots=True)
class Seated:
    deal: Deal
    spots_assumed: bool
    guess: str | None
    """What was assumed about who holds each hand."""


def deals_in(bands: Bands) -> Iterator[Bands]:
    """A list of hands, or of deals, is a board a line. Anything else is one deal."""
    hands = [hand for band in bands for hand in band]
    _settle_o_by_labels(hands)
    if any(hand.seat for hand in hands) and len(hands) > len(bands[0]):
        yield from _until_a_seat_repeats(bands)
    elif len(bands) % 3 == 0 and [len(band) for band in bands] == [1, 2, 1] * (len(bands) // 3):
        yield from (bands[at : at + 3] for at in range(0, len(bands), 3))
    elif len(hands) > 4 or (
        len(hands) == len(bands) and _shared(hands) > _SLIPS.get(len(hands), 0)
    ):
        yield from ([band] for band in bands)
    else:
        yield bands


def _settle_o_by_labels(hands: list[Placed]) -> None:
    """Beside an East, an O is Ouest. Beside a West, it is Ost or Oost."""
    sides = {hand.seat for hand in hands if not hand.by_o} & {_EAST, _WEST}
    if len(sides) == 1:
        _settle_o(hands, is_west=_EAST in sides)


def _settle_o_by_honours(hands: list[Placed]) -> None:
    languages = {spelling.language for spelling in spellings([hand.written for hand in hands])}
    if "English" in languages or ("French" in languages and len(languages) > 1):
        raise AmbiguousError("O could be East (Ost, Oost) or West (Ouest): write E or W.")
    _settle_o(hands, is_west="French" in languages)


def _settle_o(hands: list[Placed], *, is_west: bool) -> None:
    for hand in hands:
        if hand.by_o and hand.seat:
            hand.seat, hand.by_o = hand.seat.after(2 * is_west), False


def _until_a_seat_repeats(bands: Bands) -> Iterator[Bands]:
    """Seats that repeat within four hands are a slip, and are left to be refused."""
    if sum(map(len, bands)) <= 4:
        yield bands
        return
    deal: Bands = []
    for band in bands:
        seats = {hand.seat for earlier in deal for hand in earlier}
        if any(hand.seat and hand.seat in seats for hand in band):
            yield deal
            deal = []
        deal.append(band)
    yield deal


def _shared(hands: list[Placed]) -> int:
    """How many cards are written more than once, whatever each hand's language."""
    cards = []
    for hand in hands:
        shown = tuple(ranks_of(holding).replace("X", "") for holding in hand.holdings)
        try:
            cards += list(spellings([shown])[0].hands[0])
        except KibitzError:
            continue
    return len(cards) - len(set(cards))


def seat(bands: Bands, declarer: Seat | None = None) -> Seated:
    """Raises one of our errors unless the hands make exactly one legal deal."""
    hands = [hand for band in bands for hand in band]
    if any(hand.by_o for hand in hands):
        _settle_o_by_honours(hands)
    by_roles = settle_roles(hands, declarer)
    seats, guess = _seats(bands, hands)
    held = {seat: hand for seat, hand in zip(seats, hands, strict=True) if hand.size}
    if not held:
        raise UnreadableError("This names suits but no cards.")
    readings: list[tuple[Spelling, Deal]] = []
    faults: list[IllegalError] = []
    for spelling in spellings([hand.written for hand in held.values()]):
        try:
            readings.append((spelling, _deal(dict(zip(held, spelling.hands, strict=True)))))
        except IllegalError as fault:
            faults.append(fault)
    if not readings:
        raise faults[0]
    if len(readings) > 1:
        both = " or ".join(
            f"{' '.join(map(str, spelling.hands))} in {spelling.language}"
            for spelling, _ in readings
        )
        raise AmbiguousError(f"This could be {both}: write it with A, K, Q and J.")
    spelling, deal = readings[0]
    return Seated(deal, spelling.spots_assumed, by_roles or guess)


def _deal(hands: dict[Seat, Hand]) -> Deal:
    """Only all four hands make an ending. Otherwise a short hand is a slip."""
    if len(hands) < 4:
        for holder, hand in hands.items():
            if len(hand) != 13:
                whose = holder.label if len(hands) > 1 else "This hand"
                raise IllegalError(f"{whose} has {len(hand)} cards, not 13.")
    return Deal.of(hands)


def _seats(bands: Bands, hands: list[Placed]) -> tuple[tuple[Seat, ...], str | None]:
    labels = tuple(hand.seat for hand in hands if hand.seat)
    if len(hands) > 4:
        raise UnreadableError(f"A deal has four hands, not {len(hands)}.")
    if twice := next((label for label in labels if labels.count(label) > 1), None):
        raise UnreadableError(f"Two hands are labelled {twice.label}.")
    if len(labels) == len(hands):
        return labels, None
    shape = tuple(map(len, bands))
    columns = [hand.column for hand in hands]
    if shape == (1, 1, 1, 1) and columns[1] < min(columns[0], columns[3]) < columns[2]:
        shape = (1, 2, 1)  # a diagram with East drawn below West
    seats = _COMPASS.get(shape, SEATS[: len(hands)])
    if any(hand.seat not in (None, place) for hand, place in zip(hands, seats, strict=True)):
        raise AmbiguousError("Some hands have a seat and some do not: label every hand.")
    order = ", ".join(place.label for place in seats)
    return (
        seats,
        None if shape in _DRAWN else f"The hands have no seats, and were taken as {order}.",
    )
