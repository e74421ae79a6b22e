"""Calls and auctions."""

from __future__ import annotations

from dataclasses import dataclass, field

from assistant.bridge.cards import Strain
from assistant.bridge.contract import Contract, Risk
from assistant.bridge.seats import Seat
from assistant.errors import IllegalError, UnreadableError

_BIDDING_ORDER = (Strain.CLUBS, Strain.DIAMONDS, Strain.HEARTS, Strain.SPADES, Strain.NOTRUMP)
_RISKS = tuple(Risk)
_BIDS = tuple((level, strain) for level in range(1, 8) for strain in _BIDDING_ORDER)
_CALL_TEXTS = ("Pass", "X", "XX", *(f"{level}{strain}" for level, strain in _BIDS))


class Call(int):
    """0 is pass, 1 double and 2 redouble. The bids follow in order, from 1♣ to 7NT."""

    __slots__ = ()

    @classmethod
    def parse(cls, text: str) -> Call:
        """Read what `str` writes, in any letter case. `formats` reads looser forms."""
        try:
            return _CALL_NAMES[text.upper()]
        except KeyError:
            raise UnreadableError(f"{text!r} is not a call.") from None

    @property
    def bid(self) -> tuple[int, Strain] | None:
        """The level and strain; `None` for a pass, double or redouble."""
        return _BIDS[self - 3] if self >= 3 else None

    @property
    def symbol(self) -> str:
        """For people: "1♠"."""
        return f"{self.bid[0]}{self.bid[1].symbol}" if self.bid else str(self)

    def __bool__(self) -> bool:
        return True

    def __str__(self) -> str:
        return _CALL_TEXTS[self]

    def __repr__(self) -> str:
        return f"Call.parse('{self}')"


CALLS = tuple(Call(number) for number in range(len(_CALL_TEXTS)))
PASS, DOUBLE, REDOUBLE = CALLS[:3]
_CALL_NAMES = {str(call).upper(): call for call in CALLS}


@dataclass(frozen=True, slots=True)
class Alert:
    """What was said about the call at `index`. A call can be explained without being alerted."""

    index: int
    explanation: str = ""
    alerted: bool = True


@dataclass(frozen=True, slots=True)
class Auction:
    """A legal run of calls, finished or not. An illegal one raises `IllegalError`.

    `contract` and `declarer` are `None` until it is complete, and when it is passed out.
    """

    dealer: Seat
    calls: tuple[Call, ...]
    alerts: tuple[Alert, ...] = ()
    contract: Contract | None = field(init=False, default=None, compare=False, repr=False)
    declarer: Seat | None = field(init=False, default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        last_bid, bid_at, doubles, passes = PASS, 0, 0, 0
        for index, call in enumerate(self.calls):
            if passes >= 3 and index >= 4:
                raise self._illegal(index, "the auction is over")
            if call == PASS:
                passes += 1
                continue
            passes = 0
            theirs = (index - bid_at) % 2 == 1
            if call == DOUBLE:
                if last_bid == PASS or not theirs or doubles:
                    raise self._illegal(index, "there is no opposing bid to double")
                doubles = 1
            elif call == REDOUBLE:
                if theirs or doubles != 1:
                    raise self._illegal(index, "there is no opposing double to redouble")
                doubles = 2
            elif call <= last_bid:
                raise self._illegal(index, f"it is not higher than {last_bid.symbol}")
            else:
                last_bid, bid_at, doubles = call, index, 0
        if self.is_complete and (final := last_bid.bid):
            first_to_name_strain = next(
                index
                for index in range(bid_at % 2, bid_at + 1, 2)
                if (bid := self.calls[index].bid) and bid[1] is final[1]
            )
            object.__setattr__(self, "contract", Contract(*final, _RISKS[doubles]))
            object.__setattr__(self, "declarer", self.caller(first_to_name_strain))

    def _illegal(self, index: int, reason: str) -> IllegalError:
        seat, call = self.caller(index).label, self.calls[index].symbol
        return IllegalError(f"{seat}'s {call} (call {index + 1}) is illegal: {reason}.")

    def caller(self, index: int) -> Seat:
        return self.dealer.after(index)

    @property
    def to_call(self) -> Seat:
        return self.caller(len(self.calls))

    @property
    def legal_calls(self) -> tuple[Call, ...]:
        """Those that could come next."""
        return tuple(call for call in CALLS if self._allows(call))

    def _allows(self, call: Call) -> bool:
        try:
            return bool(self.after(call))
        except IllegalError:
            return False

    def after(self, call: Call) -> Auction:
        return Auction(self.dealer, (*self.calls, call), self.alerts)

    def closed(self) -> Auction:
        """With the passes that end it."""
        return self if self.is_complete else self.after(PASS).closed()

    def up_to(self, calls: int) -> Auction:
        """The auction as it stood after so many calls."""
        alerts = tuple(alert for alert in self.alerts if alert.index < calls)
        return Auction(self.dealer, self.calls[:calls], alerts)

    @property
    def alerted(self) -> set[int]:
        """The places of the calls that were alerted."""
        return {alert.index for alert in self.alerts if alert.alerted}

    @property
    def is_complete(self) -> bool:
        return len(self.calls) >= 4 and self.calls[-3:] == (PASS, PASS, PASS)

    @property
    def is_passed_out(self) -> bool:
        return self.calls == (PASS,) * 4
