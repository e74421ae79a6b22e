from dataclasses import replace

import numpy as np
import pytest

from assistant.advice import auction_review, calls
from assistant.advice.auction_review import review_auction
from assistant.advice.auction_values import margins, scores_at_the_table
from assistant.advice.simulation import Estimate
from assistant.bridge import PASS, Board, Call, Deal, Seat, Side, Vulnerability, imps
from assistant.dealing.layouts import layout_of
from assistant.formats import read_auction
from assistant.human.hidden_hands import Bidding
from assistant.human.systems import EXPERTS, System
from tests import seasons

DEAL = Deal.parse(seasons.DEAL)  # North-South have thirteen tricks
STANDARD = (System.STANDARD, System.STANDARD)
GAME = Call.parse("4S")


def bid(auction):
    return Board(deal=DEAL, vulnerability=Vulnerability.NONE).with_auction(
        read_auction(auction, Seat.NORTH)
    )


def won(one, other, side=Side.NS, at_matchpoints=False):
    ends = [Bidding(bid(each).auction) for each in (one, other)]
    scores = scores_at_the_table(ends, np.tile(layout_of(DEAL), (2, 1)), side)
    return margins(scores[np.array([0])], scores[np.array([1])], at_matchpoints).item()


def test_a_slam_wins_from_a_game_what_the_other_side_loses():
    assert 10 < won("6S AP", "4S AP") <= 11
    assert won("6S AP", "4S AP", Side.EW) == pytest.approx(-won("6S AP", "4S AP"), abs=0.1)
    assert won("6S AP", "4S AP", at_matchpoints=True) == pytest.approx(0.5, abs=0.03)


def test_equal_contracts_tie_and_a_passed_out_board_scores_nothing():
    assert won("1S P 4S AP", "4S AP") == 0
    assert won("P P P P", "4S AP") == pytest.approx(-11, abs=1)


@pytest.mark.parametrize(
    ("gain", "error", "best"), [(2, 0.3, GAME), (2, 3, PASS), (0.1, 0.1, PASS)]
)
def test_a_rarer_call_is_advised_only_for_a_gain_that_is_real(gain, error, best):
    gains = {PASS: Estimate(0, 0), GAME: Estimate(gain, error)}
    assert calls._ranked({PASS: 0.7, GAME: 0.3}, gains, 1)[0].call == best


async def test_a_close_call_is_simulated_and_a_plain_one_is_not(monkeypatch):
    async def advices(chances):
        monkeypatch.setattr(calls, "call_chances", lambda *_: chances)
        board = bid("1S P")
        return [each async for each in calls.advise_call(board, EXPERTS, seconds=600, layouts=200)]

    first, *_, last = await advices({PASS: 0.6, GAME: 0.4})
    assert (first.call, first.final, last.call, last.layouts) == (PASS, False, GAME, 200)
    assert last.options[0].gain.mean > 3
    [only] = await advices({PASS: 0.95, GAME: 0.05})
    assert (only.call, only.layouts, only.final) == (PASS, 0, True)


def test_the_review_finds_a_pass_of_an_opening_hand_and_what_it_cost():
    [odd] = review_auction(bid("1S P P P"), STANDARD)
    assert (odd.seat, odd.call, odd.usual.bid[0]) == (Seat.SOUTH, PASS, 2)
    assert odd.instead.contract.level >= 4
    assert odd.imps > 5


def test_the_cost_is_by_the_real_result_where_the_strain_and_declarer_are_the_same(monkeypatch):
    board = replace(bid("1S P P P"), tricks=11)
    monkeypatch.setattr(auction_review, "bid_out", lambda *_: [Bidding(bid("4S AP").auction)])
    [odd] = review_auction(board, STANDARD)
    assert odd.imps == imps(450 - 200)


def test_a_call_that_was_explained_is_no_matter_for_review():
    assert Seat.NORTH in {each.seat for each in review_auction(bid("1D P 3NT AP"), STANDARD)}
    explained = bid("1D! (shows spades) P 3NT AP")
    assert not {each.seat.side for each in review_auction(explained, STANDARD)} & {Side.NS}
