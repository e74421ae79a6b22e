"""Whether honest players give as many of the deep look's signals as it expects of them."""

from __future__ import annotations

import sys
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click

from assistant.bridge import DOUBLE, Board
from assistant.collusion.bets import with_odds_times
from assistant.collusion.deep_look.explaining import look_at
from assistant.collusion.deep_look.results import Look, Signals
from assistant.collusion.deep_look.viewpoint import PARTNERSHIP
from assistant.collusion.reports import Detector
from assistant.human.doubles import DoubleKind, kind_of_double
from assistant.human.leads import partners_best_suit, standard_card
from lab import options
from lab.archive import unseen_boards


@click.command()
@options.archives
@options.number("--boards", 600, "A third as many have a penalty double, or a planted lead.")
@options.seed
def check_deep_look(archives: tuple[Path, ...], boards: int, seed: int) -> None:
    """Set signals observed beside those expected, on deals that the auction reader never saw.

    \b
    kibitz-lab check-deep-look championships/ --boards 100
    """
    unseen = unseen_boards(archives, sys.maxsize, seed)
    plain, few = unseen[:boards], max(1, boards // 3)
    doubled = list(filter(_has_penalty_double, unseen))[:few]
    planted = [_with_planted_lead(board) for board in plain if board.play][:few]
    started = time.process_time()
    usual = _looks(plain, Detector.BID, Detector.DOUBLE, Detector.LEAD)
    seconds = (time.process_time() - started) / len(plain)
    _report("Contract bids", [look for look in usual if look.detector is Detector.BID])
    _report("Opening leads", [look for look in usual if look.detector is Detector.LEAD])
    _report("Penalty doubles", _looks(doubled, Detector.DOUBLE))
    _report("Planted leads of partner's best suit", _looks(planted, Detector.LEAD))
    click.echo(f"{seconds:.2f} s of one core a board")


def _looks(boards: Sequence[Board], *detectors: Detector) -> list[Look]:
    each = options.tracked("Looking", boards)
    return [look for board in each for look in look_at(board, detectors=detectors, brief=True)]


def _report(title: str, looks: Sequence[Look]) -> None:
    """As directors are told, and in brackets without the allowance for partnerships."""
    bare = [replace(each, chance=with_odds_times(each.chance, 1 / PARTNERSHIP)) for each in looks]
    for told, dealt in zip(Signals.of(looks).values(), Signals.of(bare).values(), strict=True):
        click.echo(f"{title}: {told} ({dealt.expected:.1f} ± {dealt.spread:.1f} by dealt hands)")


def _has_penalty_double(board: Board) -> bool:
    auction = board.auction
    assert auction
    doubles = (index for index, call in enumerate(auction.calls) if call == DOUBLE)
    return any(kind_of_double(auction, index) is DoubleKind.PENALTY for index in doubles)


def _with_planted_lead(board: Board) -> Board:
    assert board.contract
    assert board.declarer
    leader, hands = board.declarer.lho, board.deal.known
    suit = partners_best_suit(hands[leader], hands[leader.partner])
    return replace(board, play=(standard_card(hands[leader], suit, board.contract.strain),))
