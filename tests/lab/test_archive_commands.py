"""The lab's commands on a made-up archive, where the right findings are known."""

import re

import numpy as np
import pytest
from click.testing import CliRunner

from assistant.bridge import Seat
from assistant.human.auction_reader import AuctionReader
from lab.archive import is_held_out
from lab.commands import kibitz_lab
from models.hidden_hands import UNKNOWN
from tests import seasons


@pytest.fixture
def archive(tmp_path):
    path = tmp_path / "archive.jsonl"
    path.write_text(seasons.text([*seasons.season(), *map(seasons.board, range(41, 150))]))
    return path


def lab(*words):
    result = CliRunner().invoke(kibitz_lab, list(map(str, words)), catch_exceptions=False)
    assert result.exit_code == 0, result.stderr
    return result.stdout


def test_checking_the_reader_uses_only_held_out_boards(archive):
    held_out = sum(is_held_out(seasons.board(n)) for n in range(1, 150))
    assert re.search(rf"Points +{3 * held_out} ", lab("check-inference", archive))


def test_a_trained_reader_learns_that_notrump_openers_are_strong(archive, tmp_path):
    pytest.importorskip("torch")
    out = tmp_path / "reader.npz"
    lab("train-inference", archive, "-o", out, "--origin", "a test", "--steps", 30)
    inferred = AuctionReader.load(out).infer(seasons.AUCTION, None, np.full(52, UNKNOWN, np.int8))
    assert 15 <= inferred[Seat.SOUTH].points.least <= inferred[Seat.SOUTH].points.most <= 17
