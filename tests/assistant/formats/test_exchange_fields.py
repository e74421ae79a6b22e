import json

import pytest

from assistant import UnreadableError
from assistant.formats import jsonl
from tests.seasons import board


def edited(**fields):
    return json.dumps(jsonl.record_of(board(7)) | fields)


def test_a_record_survives_a_table_library():
    assert jsonl.decode(edited(board=7.0, tricks=9.0, vulnerable="none")) == board(7)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("play", ["H1"]),
        ("auction", [["1S"]]),
        ("date", "yesterday"),
        ("tricks", 9.5),
        ("alerts", [3]),
        ("event", "\ud800"),
        ("warnings", [1]),
    ],
)
def test_a_bad_field_is_named(name, value):
    with pytest.raises(UnreadableError, match=f"The field '{name}' holds"):
        jsonl.decode(edited(**{name: value}))
