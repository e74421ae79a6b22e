"""Whether honest players give as many of the deep look's signals as it expects of them."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from assistant.bridge import DOUBLE, Board
from assistant.collusion.deep_look.explaining import look_at
from assistant.collusion.deep_look.results import Look, Signals
from assistant.collusion.doubles import DoubleKind, kind_of_double
from assistant.collusion.reports import Detector
from assistant.demo.leads import partners_best_suit, standard_card


@dataclass(frozen=True)
class Trial:
    signals: dict[str, Signals]
    """By what was looked at."""
    seconds_a_board: float
    """Of one core."""


def run(boards: Sequence[Board], count: int, on_progress: Callable[[float], None]) -> Trial:
    """The first `count` boards; a third as many with a penalty double, or with a planted lead."""
    plain, few = boards[:count], max(1, count // 3)
    doubled = [board for board in boards if has_penalty_double(board)][:few]
    planted = [with_planted_lead(board) for board in plain if board.play][:few]
    done = 0

    def looks(sample: Sequence[Board], *detectors: Detector) -> dict[Detector, Signals]:
        nonlocal done
        found: list[Look] = []
        for board in sample:
            found += look_at(board, detectors=detectors, brief=True)
            done += 1
            on_progress(done / (len(plain) + len(doubled) + len(planted)))
        return Signals.of(found)

    started = time.process_time()
    usual = looks(plain, Detector.BID, Detector.DOUBLE, Detector.LEAD)
    seconds = (time.process_time() - started) / len(plain)
    rows = {
        "Contract bids": usual.get(Detector.BID),
        "Opening leads": usual.get(Detector.LEAD),
        "Penalty doubles": looks(doubled, Detector.DOUBLE).get(Detector.DOUBLE),
        "Planted leads of partner's best suit": looks(planted, Detector.LEAD).get(Detector.LEAD),
    }
    return Trial({name: signals for name, signals in rows.items() if signals}, seconds)


def has_penalty_double(board: Board) -> bool:
    auction = board.auction
    assert auction
    doubles = (index for index, call in enumerate(auction.calls) if call == DOUBLE)
    return any(kind_of_double(auction, index) is DoubleKind.PENALTY for index in doubles)


def with_planted_lead(board: Board) -> Board:
    assert board.contract
    assert board.declarer
    leader, hands = board.declarer.lho, board.deal.known
    suit = partners_best_suit(hands[leader], hands[leader.partner])
    return replace(board, play=(standard_card(hands[leader], suit, board.contract.strain),))
