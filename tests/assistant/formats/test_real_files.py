"""Files as real programs saved them, checked against the facts that they hold twice."""

import re
from itertools import islice

import pytest

from assistant.bridge import Board
from assistant.formats import read
from assistant.formats.checks import NAMESAKE
from tests.assistant.formats.samples import boards, everything

NOT_UNICODE = {"bridgecomposer-dd.pbn", "capgemini-1997.pbn"}
# These disagree with themselves, mostly about who declared or who held the lead.
SELF_CONTRADICTING = {
    "bbo-traveller.html": 12,
    "capgemini-1997.pbn": 2,
    "euro-1997.pbn": 1,
    "rpbridge-comments.pbn": 1,
    "shared-deals.pbn": 2,
    "usebio-adjusted.xml": 36,
    "usebio-matchpoints.xml": 31,
}


def test_every_real_file_is_read_whole(real_data):
    listing = (real_data / "files" / "README.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(.+?)` \|.*?\| (\d+) \| (\d+) \|", listing, re.MULTILINE)
    assert rows
    for name, records, deals in rows:
        readings = everything(real_data / "files" / name)
        found = [each for each in readings if isinstance(each, Board)]
        remarks = [each.reason for each in readings if not isinstance(each, Board)]
        assert ["Windows-1252" in each for each in remarks] == [True] * (name in NOT_UNICODE), name
        assert (len(found), len({b.deal for b in found})) == (int(records), int(deals)), name
        assert all(b.deal.is_complete for b in found), name
        assert sum(not b.sound for b in found) == SELF_CONTRADICTING.get(name, 0), name


@pytest.mark.parametrize("suffix", ["dup", "dlm", "bri", "lin"])
def test_one_set_of_boards_is_the_same_in_every_format(real_data, suffix):
    def dealt(name):
        found = boards(real_data / "files" / name)
        return {(b.number, b.dealer, b.vulnerability, b.deal) for b in found}

    assert dealt(f"dealconvert.{suffix}") == dealt("dealconvert-optimum.pbn")


def test_championship_boards_are_sound_and_have_results(real_data):
    found = list(islice(read([real_data / "expert" / "part-0.lin.xz"]), 2000))
    assert sum(b.sound and b.score_ns is not None for b in found) == 2000
    assert {warning for b in found for warning in b.warnings} == {NAMESAKE}
