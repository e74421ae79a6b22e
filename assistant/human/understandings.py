"""Which calls of an auction are by agreement. The record's explanations come first."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from assistant.bridge import PASS, Auction
from assistant.human import agreements
from assistant.human.auction_arrays import Statement, stated
from assistant.human.explanations import ranges_meant
from assistant.human.systems import EXPERTS, System, Systems


class Understanding(NamedTuple):
    agreed: tuple[tuple[int, agreements.Agreement], ...] = ()
    """With the place of each call."""
    told: tuple[Statement, ...] = ()
    """What those promise."""
    by_the_book: bool = True
    """False once the record shows that a call meant something else. The rest is then unknown."""


@lru_cache(maxsize=8192)
def understanding_of(auction: Auction, systems: Systems) -> Understanding:
    if not auction.calls or systems == EXPERTS:
        return Understanding()
    place = len(auction.calls) - 1
    so_far = understanding_of(auction.up_to(place), systems)
    system = systems[auction.caller(place).side]
    if not so_far.by_the_book:
        return so_far
    if not (agreement := _agreement_at(place, auction, system)):
        return so_far
    alert = next((each for each in auction.alerts if each.index == place), None)
    if alert and agreements.departs(auction, alert, agreement):
        return so_far._replace(by_the_book=False)
    if alert and ranges_meant(auction, alert):
        return so_far
    told = (stated(place, shown) for shown in agreement.ranges)
    return Understanding((*so_far.agreed, (place, agreement)), (*so_far.told, *told))


def request_to_heed(auction: Auction, systems: Systems) -> agreements.Request | None:
    """What partner's explained call asks of the next caller, unless the table asks it already."""
    place = len(auction.calls) - 2
    alert = next((each for each in auction.alerts if each.index == place), None)
    request = agreements.request_of(auction, alert) if alert and auction.calls[-1] == PASS else None
    if not request:
        return None
    agreed = _agreement_at(place, auction, systems[auction.to_call.side])
    if not (agreed and understanding_of(auction, systems).by_the_book):
        return request
    if request.is_forcing:
        forces = agreements.Force.FORCING, agreements.Force.GAME_FORCING
        is_known = agreed.artificial or agreed.force in forces
    else:
        is_known = agreed.force is agreements.Force.SIGN_OFF
    return None if is_known else request


def _agreement_at(place: int, auction: Auction, system: System) -> agreements.Agreement | None:
    *earlier, call = auction.calls[: place + 1]
    return agreements.agreement_for(system, earlier, call, agreements.notrump_range(auction))
