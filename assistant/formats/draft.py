"""What a record states, and the one place where its statements are checked against each other.

A reader only fills in a `Draft`, so every format gets the same checks. Facts are worked out from
the calls and cards where possible, and whatever else the record says must agree with them.
"""

from __future__ import annotations

import datetime
from dataclasses import dataclass, field
from typing import Self, TypeVar

from assistant.bridge import (
    PASS,
    Alert,
    Auction,
    Board,
    Call,
    Card,
    Contract,
    Deal,
    Percentages,
    Player,
    Seat,
    Side,
    Vulnerability,
    replay,
)
from assistant.errors import IllegalError, KibitzError
from assistant.formats import dates
from assistant.formats.notation import HIGHEST_SCORE, Outcome, integer_of

ADJUSTED = "The score was adjusted, so the board has no result."
COMMENTARY = "commentary"

_Fact = TypeVar("_Fact", Contract, Seat, int)
_ALL_PASS = [PASS] * 3
_MOST_WARNINGS = 20


@dataclass(slots=True, kw_only=True)
class Draft:
    """The fields mean what `Board`'s do, but may still contradict one another."""

    deal: Deal
    number: str | None = None
    dealer: Seat | None = None
    vulnerability: Vulnerability | None = None
    players: tuple[Player | None, ...] = (None,) * 4
    seats_known: bool = True
    calls: list[Call] = field(default_factory=list)
    alerts: list[Alert] = field(default_factory=list)
    passed_out: bool = False
    contract: Contract | None = None
    declarer: Seat | None = None
    play: list[Card] = field(default_factory=list)
    on_lead: Seat | None = None
    tricks: int | None = None
    score_ns: int | None = None
    adjusted: bool = False
    awarded: Percentages | None = None
    event: str | None = None
    date: datetime.date | None = None
    scoring: str | None = None
    room: str | None = None
    conventions: tuple[str | None, str | None] = (None, None)
    warnings: list[str] = field(default_factory=list)
    sound: bool = True
    passed_over: tuple[str, ...] = ()

    def warn(self, warning: str) -> None:
        if len(self.warnings) < _MOST_WARNINGS and warning not in self.warnings:
            self.warnings.append(warning)

    def doubt(self, reason: str) -> None:
        """Keep the board, but never as evidence."""
        self.warn(reason)
        self.sound = False

    def pass_over(self, kind: str) -> None:
        """The file has something that a board does not keep."""
        if kind not in self.passed_over:
            self.passed_over += (kind,)

    def doubting(self) -> Self:
        """A context in which one of our errors becomes a doubt, and does not lose the board."""
        return self  # `contextmanager` would cost a measurable share of a large import

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> bool:
        if isinstance(error, KibitzError):
            self.doubt(str(error))
            return True
        return False

    def adjust(self, awarded: Percentages | None = None) -> None:
        """The director gave a score, so whatever was played, there is no result."""
        self.warn(ADJUSTED)
        self.adjusted, self.awarded = True, self.awarded or awarded

    def state_date(self, text: str, *, otherwise: str = "", day_first: bool = False) -> None:
        """`otherwise` is a lesser statement of it, such as the day in UTC.

        That stands in for a missing date, and can settle which is the day and which the month.
        """
        if otherwise:
            self.state_date(otherwise)
        try:
            self.date = dates.date_of(text, day_first=day_first, near=self.date) or self.date
        except KibitzError as error:
            self.date = None
            self.warn(str(error))

    def follow_board_number(self) -> None:
        """Take what is not stated from Law 2. For formats that only describe duplicate boards."""
        if (number := integer_of(self.number)) and number > 0:
            self.dealer = self.dealer or Seat.dealer_of(number)
            self.vulnerability = self.vulnerability or Vulnerability.of_board(number)

    def state(self, outcome: Outcome) -> None:
        """Add a statement of the result. One that contradicts an earlier one is a doubt."""
        if outcome.contract is None:
            self.passed_out = True
        self.contract = self._restate("contract", self.contract, outcome.contract)
        self.tricks = self._restate("number of tricks", self.tricks, outcome.tricks)
        self.state_declarer(outcome.declarer)

    def state_declarer(self, declarer: Seat | None) -> None:
        self.declarer = self._restate("declarer", self.declarer, declarer)

    def _restate(self, name: str, old: _Fact | None, new: _Fact | None) -> _Fact | None:
        if old is not None and new not in (None, old):
            self.doubt(f"The {name} is given as both {old} and {new}.")
        return old if new is None else new

    def settle_contract(self) -> Auction | None:
        """Check the calls. A finished auction gives the contract, unless another is stated."""
        auction = self._auction() if self.calls else None
        if auction and auction.contract and auction.declarer:
            if self.passed_out or self.contract not in (None, auction.contract):
                stated = self.contract or "a pass-out"
                self.doubt(f"The auction ends in {auction.contract}, but the record says {stated}.")
            elif self.declarer and self.declarer is not auction.declarer:
                by, stated = auction.declarer.label, self.declarer.label
                self.doubt(f"The auction makes {by} declarer, but the record says {stated}.")
            self.contract = self.contract or auction.contract
            self.declarer = self.declarer or auction.declarer
            self.passed_out = False
        elif auction and auction.is_passed_out:
            self.passed_out = True
        elif auction and self.passed_out and any(call != PASS for call in auction.calls):
            self.doubt("The record says that the board was passed out, but it has a bid.")
            self.passed_out = False
        if self.passed_out:
            if self.contract or self.play:
                self.doubt("The board was passed out, but the record has a contract or play.")
            self.contract = self.declarer = self.tricks = None
        return auction

    def board(self) -> Board:
        auction = self.settle_contract()
        if (self.play or self.on_lead) and self.deal.is_ending:
            self._settle_lead()
        else:
            self.on_lead = None
        if self.play:
            self._check_play()
        bare_score = None
        if self.score_ns is not None and not self.adjusted:
            self._check_score(self.score_ns)
            has_result = self.contract and self.declarer and self.tricks is not None
            is_possible = abs(self.score_ns) <= HIGHEST_SCORE
            if is_possible and not (self.passed_out or (has_result and self.vulnerability)):
                bare_score = self.score_ns or None  # programs also write 0 for a board not played
        return Board(
            deal=self.deal,
            number=self.number,
            dealer=self.dealer,
            vulnerability=self.vulnerability,
            players=self.players,
            seats_known=self.seats_known,
            auction=auction,
            passed_out=self.passed_out and not self.adjusted,
            contract=self.contract,
            declarer=self.declarer,
            play=tuple(self.play),
            on_lead=self.on_lead,
            tricks=self.tricks if self.contract and not self.adjusted else None,
            awarded=self.awarded,
            bare_score=bare_score,
            event=self.event,
            date=self.date,
            scoring=self.scoring,
            room=self.room,
            conventions=self.conventions,
            warnings=tuple(self.warnings),
            sound=self.sound,
            passed_over=self.passed_over,
        )

    def _auction(self) -> Auction | None:
        if not (dealer := self.dealer or self._infer_dealer()):
            self.doubt("The record has calls but no dealer, so its auction was left out.")
            self.calls = []
            return None
        calls = self.calls
        while len(calls) > 4 and calls[-1] == PASS and calls[-4:-1] == _ALL_PASS:
            self.warn("The auction has a pass too many, which was dropped.")
            calls.pop()
        alerts = tuple([alert for alert in self.alerts if alert.index < len(calls)])
        try:
            auction = Auction(dealer, tuple(calls), alerts)
        except IllegalError as error:
            self.doubt(str(error))
            self.calls = []
            return None
        return auction if auction.is_complete else self._finish(auction)

    def _finish(self, auction: Auction) -> Auction:
        """Supply the closing passes, which many records omit, if the contract shows them."""
        calls = list(auction.calls)
        pass_out(calls)
        closed = Auction(auction.dealer, tuple(calls), auction.alerts)
        if not closed.contract:
            return auction
        if (closed.contract, closed.declarer) == (self.contract, self.declarer):
            self.warn("The auction lacks its closing passes, which were supplied.")
        elif self.play and not self.contract:
            self.doubt("The play starts before the auction ends, so passes were assumed.")
        else:
            if self.contract:
                self.doubt(f"The auction stops before it reaches the contract of {self.contract}.")
            return auction
        self.calls = calls
        return closed

    def _infer_dealer(self) -> Seat | None:
        """Only one dealer puts the declarer where the record, or the opening lead, has them."""
        leader = self.deal.holder(self.play[0]) if self.play else None
        declarer = self.declarer or (leader.after(3) if leader else None)
        with self.doubting():
            if declarer and (offset := Auction(Seat.NORTH, tuple(self.calls)).declarer):
                self.dealer = declarer.after(-offset)
        if not self.dealer and (number := integer_of(self.number)):
            self.dealer = Seat.dealer_of(number)
        if self.dealer:
            self.doubt(f"The record names no dealer, so {self.dealer.label} was assumed.")
        return self.dealer

    def _settle_lead(self) -> None:
        """Any hand may be on lead in an ending."""
        leader = (self.deal.holder(self.play[0]) if self.play else None) or self.on_lead
        self.on_lead = None if self.declarer and leader is self.declarer.lho else leader

    def _check_play(self) -> None:
        if not (self.contract and self.declarer):
            if not self.passed_out:
                self.doubt("The record has play, but no contract and declarer to check it by.")
            return
        try:
            leader = self.on_lead or self.declarer.lho
            winners = replay(self.deal, self.contract.strain, leader, self.play)
        except IllegalError as error:
            self.doubt(str(error))
            return
        won = winners.count(self.declarer) + winners.count(self.declarer.partner)
        left = 13 - len(winners)
        if self.tricks is None:
            self.tricks = None if left else won
        elif not won <= self.tricks <= won + left and self.deal.is_complete:
            gives = f"{won} to {won + left}" if left else won
            self.doubt(
                f"The play gives declarer {gives} tricks, but the record says {self.tricks}."
            )

    def _check_score(self, stated: int) -> None:
        """A score confirms the result, or supplies it."""
        if not (self.contract and self.declarer and self.vulnerability):
            return
        sign = 1 if self.declarer.side is Side.NS else -1
        scores = [sign * each for each in self.contract.scores(self.declarer, self.vulnerability)]
        if self.tricks is None:
            self.tricks = scores.index(stated) if stated in scores else None
        elif (score := scores[self.tricks]) != stated:
            self.doubt(f"The result scores {score} for NS, but the record says {stated}.")


def pass_out(calls: list[Call]) -> None:
    """Add the passes that end this auction: what "all pass" stands for."""
    while len(calls) < 4 or calls[-3:] != _ALL_PASS:
        calls.append(PASS)
