from dataclasses import replace

import numpy as np
import pytest

from assistant import Level
from assistant.analysis.layouts import deal_hash
from assistant.bridge import SEATS, Auction, Deal, Player, Seat
from assistant.collusion.eligibility import Unfit, opening_lead, unfitness
from assistant.collusion.evidence import weigh
from assistant.collusion.lead_view import Leads
from assistant.collusion.screen import Screen
from tests import seasons


def finding(boards):
    rows = [score.terms for scores in Screen.load().score(boards) for score in scores]
    return weigh(np.sum(rows, axis=0, dtype=np.int64, keepdims=True))[0]


def level(boards):
    found = finding(boards)
    return Level.of(found.decisions, found.evidence)


def test_leading_partners_best_suit_reaches_review():
    boards = [seasons.board(n, leads=seasons.partners_best_suit) for n in range(40)]
    assert level(boards) is Level.REVIEW
    assert finding(boards).observed > 2 * finding(boards).expected


def test_fourth_best_of_the_longest_is_normal():
    assert level([seasons.board(n) for n in range(150)]) is Level.NORMAL


def test_an_honest_eccentric_is_normal():
    def decoy(number):
        stranger = seasons.deal(number + 1)[Seat.EAST]
        return seasons.board(number, leads=lambda w, _: seasons.partners_best_suit(w, stranger))

    assert level([decoy(n) for n in range(150)]) is Level.NORMAL


def test_a_few_boards_give_no_level_however_lucky():
    boards = [seasons.board(n, leads=seasons.partners_best_suit) for n in range(19)]
    assert finding(boards).evidence > 2
    assert level(boards) is Level.TOO_FEW


def test_the_nets_see_nothing_that_the_leader_could_not():
    board = seasons.board(1)
    north, east, south, west = board.deal.hands
    other = replace(board, deal=Deal((east, south, north, west)), tricks=3, players=(None,) * 4)
    views = Leads.of([opening_lead(board), opening_lead(other)]).views
    assert (views.auction[0] == views.auction[1]).all()
    assert (views.suits[0] == views.suits[1]).all()


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_turning_the_table_moves_the_score_and_keeps_its_value(turns):
    board = seasons.board(2)
    turned = replace(
        board,
        deal=Deal(tuple(board.deal[seat.after(-turns)] for seat in SEATS)),
        auction=Auction(board.dealer.after(turns), board.auction.calls),
    )
    [before], [after] = Screen.load().score([board, turned])
    assert deal_hash(turned.deal.hands) == deal_hash(board.deal.hands)
    assert (before.seat, after.seat) == (Seat.WEST, Seat.WEST.after(turns))
    assert (before.terms == after.terms).all()


def test_a_score_does_not_depend_on_its_batch():
    boards = [seasons.board(n) for n in range(40)]
    together = Screen.load().score(boards)
    for board, [score] in zip(boards, together, strict=True):
        assert (Screen.load().score([board])[0][0].terms == score.terms).all()


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"sound": False}, Unfit.UNSOUND),
        ({"play": (next(iter(seasons.deal(1)[Seat.EAST])),)}, Unfit.UNSOUND),
        ({"scoring": "Rubber"}, Unfit.RUBBER),
        ({"deal": Deal()}, Unfit.NO_DEAL),
        ({"passed_out": True}, Unfit.PASSED_OUT),
        ({"auction": None}, Unfit.NO_AUCTION),
        ({"play": ()}, Unfit.NO_LEAD),
    ],
)
def test_an_unfit_record_gets_no_score(change, reason):
    board = replace(seasons.board(1), **change)
    assert unfitness(board) is reason
    assert Screen.load().score([board]) == [[]]


def test_a_lead_is_evidence_without_a_result_or_named_opponents():
    board = replace(seasons.board(1), tricks=None, players=(None, Player("a"), None, Player("b")))
    assert unfitness(board) is None
