from dataclasses import replace
from itertools import product

import endplay.types

from assistant.bridge import Board, Contract, Deal, Risk, Seat, Strain, Vulnerability


def test_every_score_agrees_with_endplay():
    for level, strain, risk, tricks in product(range(1, 8), Strain, Risk, range(14)):
        ours = Contract(level, strain, risk)
        theirs = endplay.types.Contract(f"{level}{strain}N{risk}{ours.outcome(tricks)}")
        assert ours.score(tricks, vulnerable=False) == theirs.score(endplay.types.Vul.none)
        assert ours.score(tricks, vulnerable=True) == theirs.score(endplay.types.Vul.both)


def test_a_board_scores_for_north_south_and_only_when_it_can():
    board = Board(
        deal=Deal(),
        vulnerability=Vulnerability.EW,
        contract=Contract(4, Strain.HEARTS),
        declarer=Seat.EAST,
        tricks=10,
    )
    assert board.score_ns == -620
    assert replace(board, tricks=0).score_ns == 1000
    assert replace(board, tricks=None).score_ns is None
    assert replace(board, vulnerability=None).score_ns is None
    assert Board(deal=Deal(), passed_out=True).score_ns == 0
