import numpy as np
import pytest

from assistant.bridge import Deal
from lab.labels import seeded_cards
from models.training.trick_lessons import UNKNOWN, Examples, Lesson, batch
from models.tricks.features import GONE, holders_of


def test_a_table_gives_a_row_for_each_strain_with_trumps_first():
    cards, table = seeded_cards("examples", range(1)), np.arange(20, dtype=np.int8)
    rows = Examples.of_tables(cards, table.reshape(1, 5, 4))
    assert rows.has_trumps.tolist() == [True, True, True, True, False]
    assert (rows.holders[:4, 0] == holders_of(cards)[0]).all()
    assert rows.tricks[2].tolist() == [8, 9, 10, 11]


def test_leads_give_each_declarers_tricks_and_each_cards_cost():
    deal = Deal.parse("N:AQ... KJ... .32.. ..32.")
    cards = np.array([[list(hand) for hand in deal.hands]], np.int8)
    rows = Examples.of_leads(cards, np.int8([[[1, 2], [1, 1], [0, 0], [2, 2]]]))
    assert rows.tricks.tolist() == [[1, 0, 2, 1]]  # North declares when East leads
    assert rows.lead_costs[0, 0, :5].tolist() == [0, 0, 1, 0, UNKNOWN]
    assert rows.sizes.tolist() == [2]


def test_shuffling_spots_keeps_top_cards_shapes_and_gaps():
    cards = seeded_cards("examples", range(20), size=9)
    rows = Examples.of_leads(cards, np.zeros_like(cards))
    shuffled = rows.with_spots_shuffled(7, np.random.default_rng(0))
    assert (shuffled.holders[..., :5] == rows.holders[..., :5]).all()
    assert (shuffled.holders[..., 5] != rows.holders[..., 5]).any()
    assert (np.sort(shuffled.holders) == np.sort(rows.holders)).all()
    assert (shuffled.lead_costs == rows.lead_costs).all()


def test_a_position_knows_only_its_leaders_cards_and_result():
    holders, tricks = np.full((2, 1, 4, 13), [[[[GONE]]], [[[UNKNOWN]]]], np.int8)
    holders[0, 1, [2, 4, 5, 6, 8, 9, 10, 12]] = 1, 0, 1, 2, 3, 3, 2, 0
    tricks[0, 1, [2, 5]] = 1, 2
    rows = Examples.of_positions(holders, np.int8([1]), tricks)
    assert rows.holders[0, 0, :9].tolist() == [1, 0, 1, 2, 3, 3, 2, 0, GONE]
    assert rows.tricks.tolist() == [[1, UNKNOWN, UNKNOWN, UNKNOWN]]
    assert rows.lead_costs[0, 0, :4].tolist() == [0, UNKNOWN, 1, UNKNOWN]


def test_a_lesson_has_its_share_of_a_batch():
    def endings(size):
        cards = seeded_cards("examples", range(5), size)
        return Examples.of_leads(cards, np.zeros_like(cards))

    syllabus = [Lesson(endings(3), 0.1, 13), Lesson(endings(4), 0.3, 13)]
    sizes = batch(syllabus, 2000, np.random.default_rng(0)).sizes
    assert (sizes == 4).mean() == pytest.approx(0.75, abs=0.03)
