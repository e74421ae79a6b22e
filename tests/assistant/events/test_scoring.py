import pytest

from assistant.events.scoring import (
    Method,
    butler_datum,
    butler_imps,
    cross_imps,
    matchpoints,
    percentages,
)


def test_a_win_is_two_matchpoints_and_a_tie_one():
    assert matchpoints([420, 450, 420, -50]) == [3, 6, 3, 0]
    assert percentages([420, 450, 420, -50]) == [50, 100, 50, 0]


def test_neuberg_scales_a_short_board_to_the_full_top():
    assert matchpoints([650, 300, 230, 200, 170], 6) == pytest.approx([9.8, 7.4, 5, 2.6, 0.2])


def test_cross_imps_average_over_the_other_tables():
    assert cross_imps([620, 170, -100]) == [11, -1.5, -9.5]


def test_butler_drops_the_extremes_and_rounds_away_from_zero():
    assert butler_datum([50, -460, -490, -430]) == -450
    assert butler_datum([100, 110]) == 110
    assert butler_datum([2000, 1000, *[100] * 16, -1000, -3000]) == 100
    assert butler_imps([50, -460, -490, -430]) == [11, 0, -1, 1]


@pytest.mark.parametrize(
    ("words", "method"),
    [
        ("MatchPoints", Method.MATCHPOINTS),
        ("MP", Method.MATCHPOINTS),
        ("IMP", Method.CROSS_IMPS),
        ("IMP;Butler", Method.BUTLER),
        ("Rubber", None),
    ],
)
def test_a_records_words_name_the_method(words, method):
    assert Method.named(words) is method
