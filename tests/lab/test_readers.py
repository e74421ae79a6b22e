import re

import pytest

from tests.assistant.formats.samples import CASES
from tests.lab.running import lab


def test_the_benchmark_times_both_readers_on_the_same_boards():
    report = lab("bench-readers", CASES / "vugraph-two-rooms.lin", "--boards", 5)
    boards, ours, theirs, ratio = map(float, re.findall(r"\d[\d.]*", report.replace(",", "")))
    assert boards == 2
    assert ratio == pytest.approx(ours / theirs, rel=0.02, abs=0.06)
