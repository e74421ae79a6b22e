import json
from types import SimpleNamespace

import numpy as np
import pytest

from lab.labels import LabelFile
from lab.tricks import best_temperature, calibration_error, lead_scores, table_scores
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


def test_the_benchmark_reports_accuracy_and_speed(tmp_path):
    results = json.loads(lab("bench-tricks", labels_in(tmp_path), "--timed", 1, "--json"))
    assert results["deals"] == results["deals_with_leads"] == 100
    assert results["safe_lead"] > 0.93 > results["safe_lead_at_random"]
    speeds = results["net_tables_per_second"] / results["solver_tables_per_second"]
    assert results["times_faster"] == pytest.approx(speeds)
