"""Encodings, folders, archives, progress and limits."""

import bz2
import gzip
import io
import lzma
import sqlite3
import tarfile
import zipfile
from contextlib import closing

import pytest

from assistant.bridge import Board
from assistant.errors import UnreadableError
from assistant.formats import Encoded, Notice, Skipped, Upload, limits, read
from tests.assistant.formats.samples import CASES, DEAL, MD, board, complaint, everything, names

PBN = f'[Board "1"]\n[North "Søren"]\n[Deal "{DEAL}"]\n'
LIN = (CASES / "full-play-no-claim.lin").read_bytes() + b"\n"


def zipped(*members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, member in members:
            archive.writestr(name, member)
    return content.getvalue()


def tarred(member):
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w:gz") as archive:
        info = tarfile.TarInfo("a.lin")
        info.size = len(member)
        archive.addfile(info, io.BytesIO(member))
    return content.getvalue()


class Pipe(io.BytesIO):
    def seekable(self):
        return False


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_any_common_encoding_and_line_end_is_read(encoding, line_end):
    assert board(PBN.replace("\n", line_end).encode(encoding)) == board(PBN)


def test_a_declared_code_page_is_obeyed():
    text = "%Content-type: text/x-pbn; charset=ISO-8859-2\n" + PBN.replace("Søren", "Łoś")
    assert names(board(text.encode("iso-8859-2")))[0] == "Łoś"


@pytest.mark.parametrize(
    "pack",
    [
        gzip.compress,
        lzma.compress,
        bz2.compress,
        tarred,
        lambda lin: zipped(("a", lin), ("__MACOSX/._a", b"\0")),
        lambda lin: gzip.compress(zipped(("a.zip", zipped(("a.xz", lzma.compress(lin)))))),
    ],
)
def test_archives_are_recognised_by_content_even_from_a_pipe(pack):
    assert board(pack(LIN)) == board(Upload("-", Pipe(pack(LIN)))) == board(LIN)


def test_a_folder_is_read_in_order_and_its_other_files_are_notices(tmp_path):
    (tmp_path / "b").mkdir()
    (tmp_path / "b" / "deal.txt").write_text(PBN, encoding="utf-8")
    (tmp_path / "a.pbn").write_bytes(LIN)
    (tmp_path / "notes.txt").write_text("Tea is at four.")
    (tmp_path / ".hidden").write_bytes(LIN)
    (tmp_path / "desktop.ini").write_text("[ViewState]")
    first, second, notice = everything(tmp_path)
    assert (first, second, type(notice)) == (board(LIN), board(PBN), Notice)


def test_bad_sources_are_skipped_and_reading_goes_on(tmp_path):
    sources = [tmp_path / "missing", tmp_path, b"", b"\x89PNG\0\1", b"PK\x03\x04junk", LIN]
    *skipped, found = everything(*sources)
    assert [remark.reason for remark in skipped if isinstance(remark, Skipped)] == [
        "There is no such file or folder.",
        "This folder holds no files.",
        "This is empty.",
        "This holds no bridge hand or board in a form that Kibitz reads.",
        "This archive is damaged or cut short.",
    ]
    assert found == board(LIN)


def test_a_database_in_use_is_never_opened(tmp_path):
    with closing(sqlite3.connect(tmp_path / "club.db")) as db:
        db.executescript("PRAGMA journal_mode = WAL; CREATE TABLE boards (number)")
        (tmp_path / "tuesday.lin").write_bytes(LIN)
        assert everything(tmp_path) == [board(LIN)]
        assert "a database that is in use" in complaint(tmp_path / "club.db-shm")


def test_text_is_never_taken_for_a_path():
    assert "holds no bridge hand" in complaint(str(CASES / "utf16.pbn"))


def test_a_remark_carries_no_escape_codes():
    assert complaint(Upload("\x1b[2J\n", b"")) == "�[2J : This is empty."


def test_a_damaged_member_costs_only_itself():
    skipped, found = everything(zipped(("a.gz", gzip.compress(LIN)[:-9]), ("b", LIN)))
    assert (skipped.place.source, found) == ("file/a.gz", board(LIN))


def test_progress_counts_the_bytes_on_disk():
    uploads = [Upload("a", lzma.compress(LIN * 300)), Upload("b", zipped(("b", LIN)))]
    total = sum(len(upload.content) for upload in uploads)
    steps = []
    assert len(list(read(uploads, lambda *step: steps.append(step)))) == 301
    assert steps == sorted(steps)
    assert steps[-1] == (total, total)


def test_boards_come_before_the_stream_is_read_to_its_end():
    stream = Pipe(LIN * 10_000)
    assert isinstance(next(read([Upload("-", stream)])), Board)
    assert stream.tell() < 200_000


@pytest.mark.parametrize(
    ("limit", "value", "content"),
    [
        ("FILE_BYTES", 100, LIN),
        ("UNPACKED_BYTES", 100, gzip.compress(LIN)),
        ("UNPACKED_BYTES", 100, zipped(("a", LIN))),
        ("BYTES_AT_ANY_RATIO", 100_000, lzma.compress(MD.encode() + b"\n" * 2_000_000)),
        ("NESTING", 1, gzip.compress(gzip.compress(LIN))),
        ("ARCHIVE_MEMBERS", 0, zipped(("a", LIN))),
        ("LINE_CHARACTERS", 100, LIN.strip()),
        ("RECORD_ITEMS", 10, LIN),
        ("RECORD_ITEMS", 2, PBN.encode()),
        ("XML_ELEMENTS", 2, b"<USEBIO><A/><A/></USEBIO>"),
        ("TYPED_CHARACTERS", 20, b"AKJ643.92.75.KQ3\nand more words"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_input_past_a_limit_is_refused_by_name(monkeypatch, limit, value, content):
    monkeypatch.setattr(limits, limit, value)
    assert "the limit" in complaint(content)


def test_the_code_page_travels_with_the_source():
    polish = PBN.replace("Søren", "Łoś").encode("cp1250")
    found, *_ = read([Encoded(Upload("a.zip", zipped(("a", polish))), "cp1250")])
    assert names(found)[0] == "Łoś"


@pytest.mark.parametrize("name", ["klingon", "", "rot13", "zlib", "unicode_escape", "idna", "a\0"])
def test_only_an_encoding_of_text_is_accepted(name):
    with pytest.raises(UnreadableError, match=r"is not an encoding of text.*cp1250"):
        Encoded(Upload("a", b""), name)


def test_each_board_comes_after_the_name_of_its_document():
    result = (
        b"<USEBIO><EVENT><BOARD><BOARD_NUMBER>9</BOARD_NUMBER><TRAVELLER_LINE>"
        b"<CONTRACT>4S</CONTRACT><PLAYED_BY>N</PLAYED_BY><TRICKS>10</TRICKS>"
        b"</TRAVELLER_LINE></BOARD></EVENT></USEBIO>"
    )
    told = []
    sources = [Upload("held.xml", result), Upload("a.zip", zipped(("b", LIN), ("c", LIN)))]
    found = [told[-1] for each in read(sources, None, told.append) if isinstance(each, Board)]
    assert found == told == ["a.zip/b", "a.zip/c", "held.xml"]
