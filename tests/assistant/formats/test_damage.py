"""Whatever is done to a file, reading it never raises, and never yields false evidence."""

import gzip
from contextlib import suppress

import pytest
from hypothesis import given, strategies as st

from assistant.bridge import Board, Seat
from assistant.errors import KibitzError
from assistant.formats import jsonl, read_auction, read_contract, read_hand, write
from tests.assistant.formats.samples import CASES, boards, everything
from tests.assistant.formats.test_club_exports import page, usebio
from tests.assistant.formats.test_dealing_machines import DIGITS, LETTERS
from tests.assistant.formats.test_typed import NEWSPAPER

MATCH = boards(CASES / "vugraph-two-rooms.lin")
SAMPLES = {
    "lin": (CASES / "vugraph-two-rooms.lin").read_bytes(),
    "extractor": (CASES / "bbo-extractor.csv").read_bytes(),
    **{name: "".join(write(MATCH, name)).encode() for name in ("pbn", "link", "csv", "jsonl")},
    "usebio": usebio(),
    "page": page("4SN+1").encode(),
    "typed": NEWSPAPER.encode(),
    "rbn": f"B 1\nH {str(MATCH[0].deal).replace(' ', ':')}\nA NZ:4SA\nP HKA42\nR 11".encode(),
    "bri": DIGITS.encode() * 2,
    "dlm": f"To board=1\nBoard 01={LETTERS}000".encode(),
    "gzip": gzip.compress((CASES / "handviewer.txt").read_bytes(), mtime=0),
}
SPLINTERS = st.binary(max_size=3) | st.text('|,."{}[]<>&#-:\n 019NSx²♠', max_size=3).map(str.encode)


@pytest.mark.parametrize("name", SAMPLES)
@given(st.lists(st.tuples(st.integers(0, 9999), st.integers(0, 9), SPLINTERS), max_size=3))
def test_damaged_input_gives_boards_or_sentences(name, edits):
    content = bytearray(SAMPLES[name])
    for position, length, splinter in edits:
        at = position * 7919 % len(content)
        content[at : at + length] = splinter
    found = everything(bytes(content))
    assert found
    for each in found:
        if not isinstance(each, Board):
            assert str(each).isprintable()
            assert str(each).endswith(".")
            continue
        assert jsonl.decode(jsonl.encode(each)) == each
        if each.sound and each.play:
            assert each.deal.holder(each.play[0]) in (each.declarer.lho, None)


@given(st.text("AKQJTx1047 .-/()!♠♥SHDCNp:\n") | st.text())
def test_typed_text_raises_only_our_errors(text):
    for reader in (read_hand, read_contract, lambda text: read_auction(text, Seat.NORTH)):
        with suppress(KibitzError):
            reader(text)
