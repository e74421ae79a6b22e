import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from lab.commands import kibitz_lab
from lab.labels import LabelFile
from lab.trick_scores import table_scores
from models.paper import load_paper_nets
from models.tricks.features import holders_of
from models.tricks.net import load_trick_net

LABELS = Path(__file__).parents[2] / "labels"


def lab(*arguments):
    return CliRunner().invoke(kibitz_lab, [str(argument) for argument in arguments])


@pytest.fixture
def labels(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folder = tmp_path / "labels"
    folder.mkdir()
    for file in map(LabelFile.at, [*LABELS.glob("*.tables"), *LABELS.glob("*.leads*")]):
        (folder / file.path.name).write_bytes(file.path.read_bytes()[: 100 * file.record_bytes])
    return folder


def test_labels_are_solved_up_to_a_count(tmp_path):
    path = tmp_path / "new" / "short.leads3"
    assert "holds 7 deals" in lab("labels", path, 7).stdout
    assert "holds 7 deals" in lab("labels", path, 3).stdout
    assert path.stat().st_size == 7 * 6


def test_the_benchmark_reports_accuracy_and_speed(labels):
    results = json.loads(lab("bench-tricks", labels, "--timed", 1, "--json").stdout)
    assert results["deals"] == results["deals_with_leads"] == 100
    assert results["safe_lead"] > 0.93 > results["safe_lead_at_random"]
    speeds = results["net_tables_per_second"] / results["solver_tables_per_second"]
    assert results["times_faster"] == pytest.approx(speeds)


def test_the_papers_experiment_compares_plots_and_saves(labels):
    options = "--deals", 100, "--epochs", 30, "--seeds", 2
    result = lab("paper", labels, *options, "--plot", "curves.svg", "-o", "paper.npz")
    assert result.stdout.count("±") == 3 * 16 + 1
    assert "Bamberger points" in Path("curves.svg").read_text(encoding="utf-8")
    cards, tables = LabelFile.at(labels / "test.tables").read()
    chances = load_paper_nets(labels.parent / "paper.npz").tables(holders_of(cards))
    assert table_scores(chances, tables)["within_one_suit"] > 0.55


def test_the_papers_experiment_says_when_deals_are_short(labels):
    result = lab("paper", labels)
    assert result.exit_code == 1
    assert "needs 5,000 solved deals" in result.stderr


def test_training_writes_weights_that_record_their_making(labels):
    pytest.importorskip("torch")
    result = lab("train-tricks", labels, "-o", "net.npz", "--batches", 2, "--seed", 3)
    assert "Exact, notrump" in result.stdout
    card = load_trick_net(labels.parent / "net.npz").card
    assert (card["seed"], card["batches"], card["deals"]["endings-a.leads9"]) == (3, 2, 100)
    assert 0 < card["validation"]["exact_suit"] < 0.5
