"""The lab's commands on a made-up archive, where the right findings are known."""

import re

import numpy as np
import pytest
from click.testing import CliRunner

from assistant.analysis.inference import AuctionReader
from assistant.bridge import Seat
from assistant.collusion.screen import Screen
from assistant.lab.archive import is_held_out
from assistant.lab.lead_corpus import read_leads
from models.hidden_hands import UNKNOWN
from tests import seasons
from tui.cli.lab import kibitz_lab


@pytest.fixture
def archive(tmp_path):
    path = tmp_path / "archive.jsonl"
    path.write_text(seasons.text([*seasons.season(), *map(seasons.board, range(41, 150))]))
    return path


def lab(*words):
    result = CliRunner().invoke(kibitz_lab, list(map(str, words)), catch_exceptions=False)
    assert result.exit_code == 0, result.stderr
    return result.stdout


def test_checking_the_screen_finds_the_labelled_pair_and_the_planted_ones(archive, tmp_path):
    (tmp_path / "known.txt").write_text("flint Rook\n")
    report = lab("check-screen", archive, "--labelled", tmp_path / "known.txt", "--honest", 10)
    assert "Labelled pair in place 1: 40 leads" in report
    assert re.search(r"with 20 leads or more +1 +0 \(0.00%\) +0 ", report)
    assert re.search(r"always, 50 leads +2,000 +2,000 \(100.00%\)", report)


def test_checking_the_reader_uses_only_held_out_boards(archive):
    held_out = sum(is_held_out(seasons.board(n)) for n in range(1, 150))
    assert re.search(rf"Points +{3 * held_out} ", lab("check-reader", archive))


def test_a_trained_screen_loads_and_is_centred_on_its_field(archive, tmp_path):
    pytest.importorskip("torch")
    out = tmp_path / "screen.npz"
    lab("train-screen", archive, "--out", out, "--origin", "a test", "--folds", 2, "--epochs", 12)
    leads = read_leads([archive], lambda *_: None).leads
    assert np.isfinite(Screen.load(out).field.payouts).all()
    assert (Screen.load(out).expect(leads).policy.argmax(1) == leads.led).mean() > 0.4
    assert re.search(
        r"as one pair: z -?0\.0", lab("check-screen", archive, "--weights", out, "--honest", 10)
    )


def test_a_trained_reader_learns_that_notrump_openers_are_strong(archive, tmp_path):
    pytest.importorskip("torch")
    out = tmp_path / "reader.npz"
    lab("train-reader", archive, "--out", out, "--origin", "a test", "--steps", 30)
    inferred = AuctionReader.load(out).infer(seasons.AUCTION, None, np.full(52, UNKNOWN, np.int8))
    assert 15 <= inferred[Seat.SOUTH].points.least <= inferred[Seat.SOUTH].points.most <= 17
