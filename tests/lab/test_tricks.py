import json
from types import SimpleNamespace

import numpy as np
import pytest

from assistant.bridge import Seat, Strain
from assistant.dealing.layouts import deal_of
from assistant.solver import dds
from lab import play_labels
from lab.archive import is_held_out
from lab.labels import LabelFile
from lab.tricks.positions import from_plays
from lab.tricks.scores import (
    best_temperature,
    calibrated,
    calibration_error,
    lead_scores,
    table_scores,
)
from models.tricks.net import ARCHITECTURE, WEIGHTS
from models.weights import Weights, load_weights
from tests import seasons
from tests.lab.running import lab, labels_in


def test_suit_and_notrump_misses_are_counted_apart():
    tables = np.full((1, 5, 4), 9, np.int8)
    said = tables.copy()
    said[0, 0, :2] = 8, 12
    said[0, 4] = 9, 10, 10, 7
    scores = table_scores((said[..., None] > np.arange(13)).astype(np.float32), tables)
    assert (scores["exact_suit"], scores["within_one_suit"]) == (14 / 16, 15 / 16)
    assert (scores["exact_notrump"], scores["within_one_notrump"]) == (1 / 4, 3 / 4)
    assert scores["calibration_error"] == pytest.approx(8 / 140)


def test_errors_of_calibration_in_opposite_directions_do_not_cancel():
    claimed = np.float32([0.75] * 4 + [0.25] * 4)
    assert calibration_error(claimed, np.array([1, 1, 1, 0, 1, 0, 0, 0], bool)) == 0
    assert calibration_error(claimed, np.array([1, 1, 0, 0, 1, 1, 0, 0], bool)) == 0.25


def test_odds_of_nine_to_one_that_prove_three_to_one_get_a_temperature_of_two():
    chances = np.float32([[1] * 9 + [0.9] + [0] * 3] * 4)
    assert best_temperature(chances, np.int8([10, 10, 10, 9])) == 2


def test_a_lead_is_safe_when_no_other_does_better(tmp_path):
    file = LabelFile.at(tmp_path / "made-up.leads2")
    file.path.write_bytes(bytes.fromhex("78 98 11 10"))
    first_card_best = SimpleNamespace(leads=lambda holders, strains: np.arange(52.0)[None])
    assert lead_scores(first_card_best, file) == {
        "safe_lead": 2 / 4,
        "safe_lead_against_contracts": 1 / 2,
        "safe_lead_at_random": 5 / 8,
    }


def test_a_plays_positions_are_worth_what_the_solver_makes_of_them_as_endings(tmp_path):
    board = next(board for board in map(seasons.played, range(1, 9)) if not is_held_out(board))
    list(play_labels.extend(tmp_path / "a.plays", [play_labels.play_of(board)]))
    rows = from_plays([board, board], play_labels.read_all(tmp_path))
    assert sorted(rows.sizes) == list(range(1, 14))
    for row in np.flatnonzero(rows.sizes < 9):
        [declarer] = np.flatnonzero(rows.tricks[row] >= 0)
        strain = Strain.SPADES if rows.has_trumps[row] else Strain.NOTRUMP
        deal = deal_of(rows.holders[row].ravel())
        leads, hand = dds.solve_leads(deal, strain), deal[Seat(declarer).lho]
        costs = rows.lead_costs[row].ravel()[list(hand)]
        assert (rows.tricks[row, declarer] + costs).tolist() == [leads[card] for card in hand]


def test_calibration_brings_back_results_that_are_too_far_from_the_middle(tmp_path):
    shipped = load_weights(WEIGHTS, ARCHITECTURE)
    stretched = {**shipped.arrays, "tricks.out": shipped.arrays["tricks.out"] * (1.05, 1)}
    validation = LabelFile.at(labels_in(tmp_path) / "validation.tables")
    found = calibrated(Weights(stretched, shipped.card), validation)
    assert found.card["shrunk"] < 0.99
    expected = stretched["tricks.out"] * (found.card["shrunk"], 1)
    assert found.arrays["tricks.out"] == pytest.approx(expected, abs=1e-3)


def test_the_benchmark_reports_accuracy_and_speed(tmp_path):
    few = "--timed", 1, "--layouts", 10
    results = json.loads(lab("bench-tricks", labels_in(tmp_path), *few, "--json"))
    assert results["deals"] == results["deals_with_leads"] == 100
    assert results["safe_lead"] > 0.93 > results["safe_lead_at_random"]
    assert results["exact_in_endings_of_5"] > results["exact_suit"] > 0.8
    speeds = results["predict_tables_per_second"] / results["endplay_tables_per_second"]
    assert results["predict_times_faster"] == pytest.approx(speeds)
