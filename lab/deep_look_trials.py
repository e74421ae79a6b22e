"""Whether honest players give as many of the deep look's signals as it expects of them."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from assistant.bridge import DOUBLE, Board
from assistant.collusion.bets import with_odds_times
from assistant.collusion.deep_look.explaining import look_at
from assistant.collusion.deep_look.results import Look, Signals
from assistant.collusion.deep_look.viewpoint import PARTNERSHIP
from assistant.collusion.reports import Detector
from assistant.human.doubles import DoubleKind, kind_of_double
from assistant.human.leads import partners_best_suit, standard_card


@dataclass(frozen=True)
class Trial:
    signals: dict[str, tuple[Signals, Signals]]
    """By what was looked at: as reported, and without the allowance for partnerships."""
    seconds_a_board: float
    """Of one core."""


def run(boards: Sequence[Board], count: int, on_progress: Callable[[float], None]) -> Trial:
    """The first `count` boards; a third as many with a penalty double, or with a planted lead."""
    plain, few = boards[:count], max(1, count // 3)
    doubled = [board for board in boards if has_penalty_double(board)][:few]
    planted = [with_planted_lead(board) for board in plain if board.play][:few]
    done = 0

    def looks(sample: Sequence[Board], *detectors: Detector) -> list[Look]:
        nonlocal done
        found: list[Look] = []
        for board in sample:
            found += look_at(board, detectors=detectors, brief=True)
            done += 1
            on_progress(done / (len(plain) + len(doubled) + len(planted)))
        return found

    started = time.process_time()
    usual = looks(plain, Detector.BID, Detector.DOUBLE, Detector.LEAD)
    seconds = (time.process_time() - started) / len(plain)
    rows = {
        "Contract bids": [look for look in usual if look.detector is Detector.BID],
        "Opening leads": [look for look in usual if look.detector is Detector.LEAD],
        "Penalty doubles": looks(doubled, Detector.DOUBLE),
        "Planted leads of partner's best suit": looks(planted, Detector.LEAD),
    }
    return Trial({name: _totals(found) for name, found in rows.items() if found}, seconds)


def _totals(looks: Sequence[Look]) -> tuple[Signals, Signals]:
    bare = [replace(each, chance=with_odds_times(each.chance, 1 / PARTNERSHIP)) for each in looks]
    return Signals.of(looks)[looks[0].detector], Signals.of(bare)[looks[0].detector]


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
