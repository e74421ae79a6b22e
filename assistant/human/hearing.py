"""An auction as the net hears it: the places to set in one vector.

Seats and calls count from the opener, so that a sequence is learned once and not for each seat.
"""

from __future__ import annotations

import re
import zlib
from collections.abc import Iterator

from assistant.bridge import DOUBLE, PASS, Alert, Auction, Seat, Vulnerability
from assistant.human.promises import Promise, promises
from models.blocks import Blocks

ARCHITECTURE = "hidden-hands-2"
"""Names this encoding in the weights file. Change it whenever a feature changes."""

_PLACED_CALLS = 12
_WORDS = 64
_MOST_WORDS = 6
TOP_POINTS, TOP_LENGTH = 24, 7

_VECTOR = Blocks()
_VULNERABLE = _VECTOR.take(2)
_OPENING_PASSES = _VECTOR.take(5)
_CALL_AT = _VECTOR.take(_PLACED_CALLS * 38)
_BID_BY = _VECTOR.take(35 * 4)
_DOUBLED_BY = _VECTOR.take(35 * 4)
_REDOUBLED_BY = _VECTOR.take(4)
_PASSED_OVER = _VECTOR.take(35 * 3)
_NAMED = _VECTOR.take(4 * 5 * 3)
FIRST_ALERT_FEATURE = _ALERTED = _VECTOR.take(38 * 2)
_WORD = _VECTOR.take(4 * _WORDS)
_POINTS = _VECTOR.take(4 * 2 * (TOP_POINTS + 1))
_LENGTHS = _VECTOR.take(4 * 4 * 2 * (TOP_LENGTH + 1))
FEATURES = _VECTOR.size


def opening_passes(auction: Auction) -> int:
    return next(
        (index for index, call in enumerate(auction.calls) if call != PASS), len(auction.calls)
    )


def opener(auction: Auction) -> Seat:
    """Until somebody opens, whoever is next to call."""
    return auction.caller(opening_passes(auction))


def heard(auction: Auction, vulnerability: Vulnerability | None) -> Iterator[tuple[int, int]]:
    """Each feature, with the number of calls after which it is known."""
    skipped = opening_passes(auction)
    yield _OPENING_PASSES + skipped, 0
    for side in (0, 1):
        if vulnerability and vulnerability.covers(auction.caller(skipped + side)):
            yield _VULNERABLE + side, 0
    last_bid, passes, named = 0, 0, [0] * 20
    for index, call in enumerate(auction.calls[skipped:]):
        seat, made = index % 4, skipped + index + 1
        if index < _PLACED_CALLS:
            yield _CALL_AT + 38 * index + call, made
        passes = passes + 1 if call == PASS else 0
        if bid := call.bid:
            last_bid, strain = call - 3, 5 * seat + bid[1]
            yield _BID_BY + 4 * last_bid + seat, made
            yield _NAMED + 3 * strain + min(named[strain], 2), made
            named[strain] += 1
        elif call == PASS:
            yield _PASSED_OVER + 3 * last_bid + passes - 1, made
        else:
            yield (_DOUBLED_BY + 4 * last_bid if call == DOUBLE else _REDOUBLED_BY) + seat, made
    for alert in auction.alerts:
        yield from ((feature, alert.index + 1) for feature in _said(auction, alert))


def promised(seat: int, promise: Promise) -> Iterator[int]:
    if promise.suit is None:
        start, top = _POINTS + seat * 2 * (TOP_POINTS + 1), TOP_POINTS
    else:
        start, top = _LENGTHS + (4 * seat + promise.suit) * 2 * (TOP_LENGTH + 1), TOP_LENGTH
    if promise.least:
        yield start + min(promise.least, top)
    if promise.most is not None and promise.most <= top:
        yield start + top + 1 + promise.most


def _said(auction: Auction, alert: Alert) -> Iterator[int]:
    seat = (alert.index - opening_passes(auction)) % 4
    if alert.alerted:
        yield _ALERTED + 2 * auction.calls[alert.index] + seat % 2
    for word in re.findall(r"[a-z]{3,}", alert.explanation.lower())[:_MOST_WORDS]:
        yield _WORD + _WORDS * seat + zlib.crc32(word[:5].encode()) % _WORDS
    for promise in promises(alert.explanation):
        yield from promised(seat, promise)
