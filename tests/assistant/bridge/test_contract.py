from dataclasses import replace
from itertools import product

import endplay.types
import pytest

from assistant.bridge import Board, Contract, Deal, Risk, Seat, Strain, Vulnerability
from assistant.bridge.contract import imps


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


LAW_78B = """0-10 20-40 50-80 90-120 130-160 170-210 220-260 270-310 320-360 370-420 430-490
500-590 600-740 750-890 900-1090 1100-1290 1300-1490 1500-1740 1750-1990 2000-2240 2250-2490
2500-2990 3000-3490 3500-3990 4000-15200"""


@pytest.mark.parametrize("sign", [1, -1])
def test_both_ends_of_every_band_are_worth_what_the_law_says(sign):
    for worth, band in enumerate(LAW_78B.split()):
        assert [imps(sign * int(end)) for end in band.split("-")] == [sign * worth] * 2
