"""The checks that run on an archive's held-out deals."""

import re

import pytest

from lab.archive import bid_boards, is_held_out
from tests.hurry import hurry  # noqa: F401 (a fixture)
from tests.lab.running import archive_in, lab


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    return archive_in(tmp_path_factory.mktemp("archive"))


def test_checking_the_reader_uses_only_held_out_boards(archive):
    held_out = {board.deal for board in bid_boards([archive]) if is_held_out(board)}
    assert 10 < len(held_out) < 50
    assert re.search(rf"Points +{3 * len(held_out)} ", lab("check-inference", archive))


def test_the_deep_look_sets_observed_beside_expected(archive):
    report = lab("check-deep-look", archive, "--boards", 2)
    assert re.search(r"Opening leads: \d signals? in 2 looks, where honest players", report)
    assert re.search(r"Planted .* in 1 look", report)
