"""Seats for hands that are labelled as "me", "partner", "dummy" and the like."""

from __future__ import annotations

from assistant.bridge import Seat
from assistant.errors import AmbiguousError
from assistant.formats.typed.layout import Placed

_BY_DECLARER = ("declarer", "dummy")
_UNCLEAR = "It is not clear who sits where: label the hands N, E, S and W."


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
