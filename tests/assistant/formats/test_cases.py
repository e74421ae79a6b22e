"""Small inputs that trip other bridge software."""

import pytest

from assistant.bridge import Seat, Vulnerability
from assistant.formats import Notice
from tests.assistant.formats.samples import (
    CASES,
    DEAL,
    board,
    boards,
    everything,
    names,
    result,
    words,
)


@pytest.mark.parametrize(
    ("name", "results"),
    [
        ("full-play-no-claim.lin", ["4S N 11 450"]),
        ("vugraph-two-rooms.lin", ["4S N 11 450", "6S N 12 980"]),
        ("grand-slam-score.pbn", ["7NT N 13 1520"]),
        ("handviewer.txt", ["4S N 12 480"]),
        ("wrong-leader.pbn", ["4S N 12 480"]),
        ("question-marks.pbn", ["None None None None"]),
        ("par-both-declarers.pbn", ["None None None None"]),
        ("bbo-extractor.csv", ["4S N 11 450", "None None None 0", "None None None None"]),
    ],
)
def test_each_table_has_the_deal_and_its_result(name, results):
    found = boards(CASES / name)
    assert [result(table) for table in found] == results
    assert all(table.deal == DEAL and table.sound for table in found)


def test_boards_without_names_are_still_told_apart():
    found = boards(CASES / "no-player-names.lin")
    assert [words([b.number, b.dealer, b.vulnerability]) for b in found] == ["1 N None", "2 E NS"]


def test_each_vugraph_room_has_its_own_players():
    found = boards(CASES / "vugraph-two-rooms.lin")
    assert [(b.number, b.room, names(b)) for b in found] == [
        ("1", "Open", ["Nettle", "Ember", "Sorrel", "Wick"]),
        ("1", "Closed", ["Rook", "Alder", "Tansy", "Flint"]),
    ]
    assert found[0].event == "Lantern Cup, Final"


def test_lin_hands_start_with_south_whoever_deals():
    found = board(CASES / "dealer-east-three-hands.lin")
    assert (found.dealer, found.deal) == (Seat.EAST, DEAL)


def test_a_report_after_the_last_board_is_a_notice():
    found, notice = everything(CASES / "dealer-statistics.pbn")
    assert found.deal == DEAL
    assert isinstance(notice, Notice)
    assert "line 7: The text 'Frequency of spades:'" in str(notice)


def test_the_stated_dealer_beats_the_board_number():
    found = board(CASES / "question-marks.pbn")
    assert (found.dealer, found.vulnerability) == (Seat.SOUTH, Vulnerability.NS)
    assert not found.passed_out


def test_suit_letters_and_a_spare_dot_are_understood():
    first, second = boards(CASES / "suit-letters-extra-dot.pbn")
    assert (first.deal, str(second.deal[Seat.NORTH])) == (DEAL, "AKJ643.9852.753.")


def test_utf16_keeps_its_letters():
    assert names(board(CASES / "utf16.pbn"))[0] == "Søren Ængel"


def test_an_unclosed_comment_loses_nothing():
    first, second = boards(CASES / "unclosed-comment.pbn")
    assert (result(first), second.number) == ("4S N 11 450", "2")
    assert first.warnings == ("The comment that opens on line 6 is never closed.",)


def test_unknown_hands_and_results_stay_unknown():
    found = board(CASES / "two-hands-only.pbn")
    assert (words(found.deal.known), result(found)) == ("N S", "4S N None None")


def test_the_lead_belongs_to_whoever_holds_it():
    found = board(CASES / "wrong-leader.pbn")
    assert words(found.play) == "HK HA H4 H2"
    assert found.warnings == ("The Play tag names South, but East is on lead.",)


def test_an_ending_is_a_deal():
    assert str(board(CASES / "forced-card-ending.pbn").deal) == "N:A2... KQ... 43... 65..."


def test_a_double_may_come_before_or_after_the_seat():
    found = boards(CASES / "double-after-seat.txt")
    assert [words([b.contract, b.declarer, b.tricks]) for b in found] == ["4SX N 10"] * 3


def test_a_list_of_hands_is_a_board_a_line():
    found = boards(CASES / "typed-hands.txt")
    exact, spots = "AKJT43.92.75.KQ3", "AKJT32.32.32.KQ2"
    assert [str(b.deal[Seat.SOUTH]) for b in found] == [*[exact] * 3, spots, *[exact] * 3]
    assert [b.sound for b in found] == [True, True, True, False, True, True, True]
