from math import comb

import pytest

from assistant.advice.odds import break_chance, suit_breaks
from assistant.errors import IllegalError

PUBLISHED = """1-1 52.00  2-0 48.00  2-1 78.00  3-0 22.00  2-2 40.70  3-1 49.74  4-0 9.57  3-2 67.83
4-1 28.26  5-0 3.91  3-3 35.53  4-2 48.45  5-1 14.53  6-0 1.49  4-3 62.17  5-2 30.52  4-4 32.72"""


def test_breaks_are_as_likely_as_the_standard_table_says():
    words = PUBLISHED.split()
    for split, percent in zip(words[::2], words[1::2], strict=True):
        assert f"{100 * break_chance(*map(int, split.split('-'))):.2f}" == percent


def test_a_missing_card_lies_in_proportion_to_the_vacant_places():
    first, second = suit_breaks(1, vacant=(6, 11))
    assert (first.first, first.chance, second.chance) == (1, 6 / 17, 11 / 17)


def test_with_nine_cards_the_drop_beats_the_finesse_by_twelve_to_eleven():
    each = {b.first: b.chance / comb(4, b.first) for b in suit_breaks(4)}
    assert each[2] / each[3] == pytest.approx(12 / 11)


def test_a_hand_cannot_hold_more_than_its_vacant_places():
    breaks = suit_breaks(5, vacant=(2, 13))
    assert [(b.first, b.second) for b in breaks] == [(2, 3), (1, 4), (0, 5)]
    assert sum(b.chance for b in breaks) == pytest.approx(1)
    assert break_chance(3, 3, vacant=(2, 13)) == 0


@pytest.mark.parametrize(("missing", "vacant"), [(14, (13, 13)), (5, (2, 2)), (3, (14, 5))])
def test_cards_that_cannot_fit_are_refused(missing, vacant):
    with pytest.raises(IllegalError):
        suit_breaks(missing, vacant)
