"""The auction that a player would make of a story: the likeliest legal way to seat its calls."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, pairwise

from assistant.bridge import CALLS, PASS, SEATS, Auction, Call, Seat, Side
from assistant.errors import IllegalError
from assistant.questions.language.people import Person
from assistant.questions.language.story import Told

_MOST_TRIES = 600

Ending = Callable[[Auction, Sequence[Told]], tuple[int, Auction] | None]
"""Adds the last passes, and says how unlikely they are. `None` if the auction cannot end so."""


@dataclass(frozen=True, slots=True)
class Table:
    """What is known of the table before the first call."""

    me: Seat
    dealer: Seat | None = None

    def to_me(self, auction: Auction, told: Sequence[Told]) -> tuple[int, Auction] | None:
        """It is the asker's turn. After one side's bids alone, that is most likely partner's."""
        passes = (self.me - auction.to_call) % 4
        if passes == 3 and any(call != PASS for call in auction.calls):
            return None
        is_ours = bool(told) and told[-1].turns[0] == 2 and not told[-1].by
        ended = _after(auction, *[PASS] * passes)
        return (passes != is_ours, ended) if ended and not ended.is_complete else None

    def to_my_lead(self, auction: Auction, told: Sequence[Told]) -> tuple[int, Auction] | None:
        """An opening that is nobody's in the story is more likely theirs."""
        ended = auction.closed()
        doubt = 2 * (not told[0].by and opener(auction) in self.me.side.seats)
        return (doubt, ended) if ended.declarer and ended.declarer.lho is self.me else None

    def to_my_contract(self, auction: Auction, _: Sequence[Told]) -> tuple[int, Auction] | None:
        ended = auction.closed()
        return (0, ended) if ended.declarer is self.me else None

    def anywhere(self, auction: Auction, _: Sequence[Told]) -> tuple[int, Auction]:
        return 0, auction


def opener(auction: Auction) -> Seat | None:
    return next((auction.caller(at) for at, call in enumerate(auction.calls) if call.bid), None)


def auction_of(told: Sequence[Told], table: Table, ending: Ending) -> Auction | None:
    """`None` if no way fits. Raises `IllegalError` for a bid that is too low, whoever made it."""
    bids = [each.call for each in told if each.call.bid]
    for earlier, later in pairwise(bids):
        if later <= earlier:
            raise IllegalError(
                f"{later.symbol} is not higher than {earlier.symbol}, so it cannot follow it."
            )
    told = _with_an_opening(told)
    tries = islice(_seatings(told, table, None, 0), _MOST_TRIES)
    ended = ((doubt, ending(auction, told)) for doubt, auction, is_whole in tries if is_whole)
    ways = [(doubt + end[0], end[1]) for doubt, end in ended if end]
    return min(ways, key=lambda way: way[0])[1] if ways else None


def _with_an_opening(told: Sequence[Told]) -> Sequence[Told]:
    """Nobody overcalls or raises nothing: "partner overcalled 1H" follows the cheapest opening."""
    at, first = next(((at, e) for at, e in enumerate(told) if e.call != PASS), (0, Told(PASS)))
    if not (bid := first.call.bid):
        return told
    if first.is_raise and bid[0] > 1:
        opening, turn = Call.parse(f"1{bid[1]}"), 2
    elif first.is_overcall:
        opening, turn = CALLS[first.call - 4] if bid[0] > 1 else CALLS[3], 1
        if opening >= first.call or (opening.bid and opening.bid[1].trumps is None):
            opening = Call.parse("1S")
    else:
        return told
    return [*told[:at], Told(opening), replace(first, turns=(turn,)), *told[at + 1 :]]


def _seatings(
    told: Sequence[Told], table: Table, so_far: Auction | None, doubt: int
) -> Iterator[tuple[int, Auction, bool]]:
    """Every step is yielded, with whether it is the last, so that the search can be cut short."""
    if not told:
        yield doubt, so_far or Auction(table.dealer or table.me, ()), True
        return
    each = told[0]
    callers = _callers(each, table.me)
    if so_far is None:
        starts = [(table.dealer or seat, seat) for seat in callers]
        ways = [
            (0, _after(Auction(dealer, ()), *[PASS] * ((seat - dealer) % 4), each.call))
            for dealer, seat in starts
        ]
    else:
        # A turn that nothing suggests is still better than no reading, if the caller is named.
        turns = dict.fromkeys([*each.turns, *((1, 2, 3) if each.by else ())])
        ways = [
            (place, _after(so_far, *[PASS] * (turn - 1), each.call))
            for place, turn in enumerate(turns)
            if so_far.to_call.after(turn - 1) in callers
        ]
    for place, auction in ways:
        if auction:
            yield doubt, auction, False
            yield from _seatings(told[1:], table, auction, doubt + place)


def _callers(told: Told, me: Seat) -> Sequence[Seat]:
    if isinstance(told.by, Person):
        return told.by.seats(me)
    if isinstance(told.by, Side):
        return told.by.seats
    return (told.by,) if told.by else [SEATS[(me + turn) % 4] for turn in (0, 2, 3, 1)]


def _after(auction: Auction, *calls: Call) -> Auction | None:
    try:
        return Auction(auction.dealer, (*auction.calls, *calls))
    except IllegalError:
        return None


def written(auction: Auction, me: Seat) -> str:
    """Such as "1♥ (2♣) Pass", with the calls of the asker's opponents in brackets."""
    calls = list(enumerate(auction.calls))
    shown = [
        call.symbol if auction.caller(place).side is me.side else f"({call.symbol})"
        for place, call in (calls[:-3] if auction.is_complete else calls)
    ]
    return " ".join([*shown, "all pass" if auction.is_complete else "?"])
