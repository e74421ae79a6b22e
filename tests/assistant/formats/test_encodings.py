"""Unicode, or else one code page; and never two names made one."""

import gzip

import pytest

from assistant.bridge import Board
from assistant.errors import UnreadableError
from assistant.formats import Encoded, Notice, Upload, read
from assistant.formats.intake.sources import open_document
from tests.assistant.formats.samples import CASES, DEAL, board, everything, names

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be"]


def pbn(name):
    return f'[Board "1"]\n[North "{name}"]\n[Deal "{DEAL}"]\n\n'


def read_as(encoding, content):
    """North's names, and the remarks."""
    upload = Upload("file", content)
    found = list(read([Encoded(upload, encoding) if encoding else upload]))
    norths = [names(each)[0] for each in found if isinstance(each, Board)]
    return norths, [each.reason for each in found if not isinstance(each, Board)]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
def test_any_common_encoding_and_line_end_is_read(encoding, line_end):
    assert board(pbn("Søren").replace("\n", line_end).encode(encoding)) == board(pbn("Søren"))


@pytest.mark.parametrize("encoding", UNICODE)
def test_unicode_stays_unicode_whatever_is_given_or_declared(encoding):
    text = "%Content-type: text/x-pbn; charset=ISO-8859-2\n" + pbn("Łoś")
    assert read_as("cp1251", text.encode(encoding)) == (["Łoś"], [])


@pytest.mark.parametrize("encoding", UNICODE)
def test_a_tiny_file_is_not_misjudged(encoding):
    hand = "♠AKJ643 ♥92 ♦75 ♣KQ3"
    assert board(hand.encode(encoding)).deal == board(hand).deal


@pytest.mark.parametrize(
    ("declared", "saved", "name"),
    [
        ("ISO-8859-2", "iso-8859-2", "Łoś"),
        ("windows-1251", "cp1251", "Пётр"),
        ("Shift_JIS", "cp932", "髙橋"),
        ("ISO-8859-1", "cp1252", "Šárka"),
        ("UTF-8", "cp1252", "Søren"),
        ("nonsense", "cp1252", "Søren"),
    ],
)
def test_a_declared_code_page_is_obeyed_unless_another_is_given(declared, saved, name):
    header = f"%Content-type: text/x-pbn; charset={declared}\n"
    assert read_as(None, (header + pbn(name)).encode(saved))[0] == [name]
    assert read_as("cp1253", (header + pbn("Νίκος")).encode("cp1253"))[0] == ["Νίκος"]


@pytest.mark.parametrize(
    ("file", "encoding", "expected"),
    [
        ("names-cp1250.pbn", "cp1250", {"Łukasz Żółć"}),
        ("names-shift-jis.pbn", "shift_jis", {"前田", "村田", "高橋"}),
    ],
)
def test_a_code_page_is_never_guessed_and_can_be_given(file, encoding, expected):
    notice, *_ = everything(CASES / file)
    assert isinstance(notice, Notice)
    assert "read as Windows-1252" in notice.reason
    assert "--encoding" in notice.reason
    notice, *found = read([Encoded(CASES / file, encoding)])
    assert f"read as {encoding}" in notice.reason
    assert expected <= {name for each in found for name in names(each)}


def test_the_code_page_reaches_into_an_archive():
    assert read_as("cp1250", gzip.compress(pbn("Łoś").encode("cp1250")))[0] == ["Łoś"]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("before", [65_535, 65_536, 2_000_000])
def test_the_first_letter_beyond_ascii_may_come_late(encoding, before):
    text = pbn("Ann") + "{}" + pbn("Søren")
    padding = before - text.index("ø") + 2
    norths, remarks = read_as(None, text.format("\n" * padding).encode(encoding))
    assert (norths, len(remarks)) == (["Ann", "Søren"], encoding == "cp1252")


def test_no_two_bytes_make_one_name_by_default():
    content = b"".join(pbn(f"A{chr(byte)}z").encode("latin-1") for byte in range(0x80, 0x100))
    norths, _ = read_as(None, content)
    assert len(set(norths) - {None}) == 128


@pytest.mark.parametrize(
    ("encoding", "opening"),
    [(None, "\ufeff"), (None, '[Event "ø"]' + "\n" * 400_000), ("utf-8", ""), ("cp1253", "")],
    ids=["marked", "joined", "given", "wrong"],
)
def test_a_name_that_has_lost_letters_is_left_out_with_a_notice(encoding, opening):
    content = opening.encode() + (pbn("Ann") + pbn("Mÿller") + pbn("Bo")).encode("cp1252")
    norths, remarks = read_as(encoding, content)
    assert norths == ["Ann", None, "Bo"]
    assert "were left out" in remarks[-1]


def test_a_dealing_machines_file_is_not_taken_for_utf16_and_needs_no_notice():
    cards = b"".join(b"%02d" % number for number in range(1, 40))
    for padding in (
        bytes(50),
        b"\xff" * 10 + bytes(40),
        b"\x06AK\x03QJ\x04T9\x0587" * 6 + b"YN1   ",
    ):
        found, *rest = everything(cards + b" " * (padding[0] == 0xFF) + padding)
        assert isinstance(found, Board)
        assert not [each for each in rest if isinstance(each, Notice)]


@pytest.mark.parametrize(
    "name", ["klingon", "", "rot13", "zlib", "unicode_escape", "idna", "utf-7", "iso2022_jp", "a\0"]
)
def test_only_an_encoding_of_text_is_accepted(name):
    with pytest.raises(UnreadableError, match=r"is not an encoding of text.*cp1250"):
        Encoded(Upload("a", b""), name)


def test_a_list_tells_its_code_page_and_is_refused_if_letters_are_lost():
    upload = Upload("members.csv", "rene,René".encode("cp1252"))
    document = open_document(upload)
    assert (list(document.lines()), document.code_page) == ([(1, "rene,René")], "Windows-1252")
    with pytest.raises(UnreadableError, match=r"members\.csv, line 1: .*--encoding"):
        open_document(Encoded(upload, "utf-8"))
