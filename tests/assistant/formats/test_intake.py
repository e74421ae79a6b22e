"""Folders, archives, progress and limits."""

import bz2
import gzip
import io
import json
import lzma
import re
import sqlite3
import tarfile
import tracemalloc
import zipfile
from contextlib import closing

import pytest
from PIL import Image

from assistant.bridge import Board
from assistant.formats import Notice, Skipped, Upload, limits, read
from tests.assistant.formats.samples import CASES, DEAL, MD, NORTH, board, complaint, everything

PBN = f'[Board "1"]\n[North "Søren"]\n[Deal "{DEAL}"]\n'
LIN = (CASES / "full-play-no-claim.lin").read_bytes() + b"\n"


def zipped(*members, method=zipfile.ZIP_DEFLATED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", method) as archive:
        for name, member in members:
            archive.writestr(name, member)
    return content.getvalue()


def tarred(member, name="a.lin", format=tarfile.PAX_FORMAT):
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w:gz", format=format) as archive:
        info = tarfile.TarInfo(name)
        info.size = len(member)
        archive.addfile(info, io.BytesIO(member))
    return content.getvalue()


class Pipe(io.BytesIO):
    def seekable(self):
        return False


@pytest.mark.parametrize(
    "pack",
    [
        gzip.compress,
        lzma.compress,
        bz2.compress,
        tarred,
        lambda lin: tarred(lin + b"\n" * 200_000, "folder/" * 100 + "a.lin"),
        lambda lin: lzma.compress(lin[:99]) + bytes(4) + lzma.compress(lin[99:]),
        lambda lin: zipped(("a", lin), method=zipfile.ZIP_BZIP2),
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
    sources = [tmp_path / "missing", tmp_path, b"", b"\x89\0\1", b"PK\x03\x04junk", LIN]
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
        ("IDLE_BYTES", 10_000, b"\x1f\x8b\x08\x08" + bytes(6) + b"n" * 100_000),
        ("DICTIONARY_BYTES", limits.MIB, lzma.compress(LIN)),
        ("ZIP_DIRECTORY_BYTES", 10_000, zipped(*((str(n), b"") for n in range(1000)))),
        ("FILE_NAME_CHARACTERS", 10, zipped(("n" * 11, LIN))),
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


@pytest.mark.parametrize("format", [tarfile.GNU_FORMAT, tarfile.PAX_FORMAT])
def test_a_tars_long_name_is_refused_before_it_is_read(format):
    stream = Pipe(gzip.decompress(tarred(LIN, "n" * 2_000_000, format)))
    assert "name and attributes in this tar are past the limit" in complaint(Upload("a", stream))
    assert stream.tell() < 200_000


def test_a_garbled_number_in_a_tar_is_damage():
    info = tarfile.TarInfo("a")
    info.pax_headers = {"GNU.sparse.map": "x"}
    assert "damaged" in complaint(info.tobuf() + bytes(1024))


def test_a_zip_of_bzip2_is_unpacked_a_little_at_a_time():
    bomb = zipped(("a", b"\n" * 20_000_000), method=zipfile.ZIP_BZIP2)
    tracemalloc.start()
    everything(bomb)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 10_000_000


def record(**fields):
    return json.dumps({"hands": {"N": NORTH}, **fields}).encode() + b"\n"


LONG = "x" * 5000
OPENED = {"dealer": "N", "auction": ["1S"]}


@pytest.mark.parametrize(
    ("content", "limit"),
    [
        (record(event=LONG), "event is past the limit of 500 characters"),
        (record(board=LONG), "board number is past the limit of 40 "),
        (record(scoring=LONG), "scoring is past the limit of 200 "),
        (record(players={"N": LONG}), "name is past the limit of 200 "),
        (record(players={"N": "Ann"}, ids={"N": LONG}), "id is past the limit of 100 "),
        (record(conventions={"EW": LONG}), "convention card is past the limit of 2,000 "),
        (record(warnings=[LONG]), "warning is past the limit of 1,000 "),
        (record(warnings=["x"] * 51), "limit of 50 warnings"),
        (record(warnings=["x" * 1000] * 21), "text is past the limit of 20,000 "),
        (record(**OPENED, alerts=[{"call": 0, "explanation": LONG}]), "explanation is past"),
        (record(**OPENED, alerts=[{"call": 0}] * 321), "limit of 320 alerts"),
        (f'[Event "{LONG}"]\n{PBN}'.encode(), "event is past"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_field_past_its_limit_is_refused_by_name(content, limit):
    assert limit in complaint(content)


def test_one_oversized_board_costs_only_itself_and_many_stop_the_file():
    skipped, found = everything(record(event=LONG) + record(event="Cup"))
    assert (type(skipped), found.event) == (Skipped, "Cup")
    *_, last = remarks = everything(record(event=LONG) * 50)
    assert len(remarks) == limits.OVERSIZED_BOARDS
    assert "the rest was not read" in last.reason


def test_a_flood_of_faults_stops_its_file_but_faults_among_boards_do_not(monkeypatch):
    monkeypatch.setattr(limits, "SPARE_REMARKS", 5)
    *remarks, last, found = everything(record() + b"junk\n" * 1000, LIN)
    assert (len(remarks), found) == (7, board(LIN))
    assert "limit of 5 more faults than boards" in last.reason
    assert len(everything((record() + b"junk\n") * 100)) == 200


def test_a_remark_is_never_as_long_as_its_input():
    assert len(complaint(record(auction=[LONG * 10], dealer="N"))) < 1100


def picture(format):
    content = io.BytesIO()
    Image.new("RGB", (9, 9)).save(content, format)
    return content.getvalue()


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"\0\1\0\0Standard Jet DB\0\1\0\0\0\xb5n\x03b" + bytes(4000), "Bridgemate.*USEBIO"),
        (zipped(("[Content_Types].xml", ""), ("xl/workbook.xml", LIN)), "workbook.*CSV"),
        (zipped(("mimetype", ""), ("META-INF/manifest.xml", "")), "OpenDocument.*CSV"),
        (zipped(("word/document.xml", "")), "document.*plain text"),
        (zipped(("Index/Document.iwa", "")), "Numbers.*CSV"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500), "workbook.*CSV"),
        (b"{\\rtf1 AKJ643.92.75.KQ3}", "document.*plain text"),
        (b"%PDF-1.4\n" + LIN, "a PDF.*PBN"),
        (picture("png"), "a picture"),
        (picture("jpeg"), "a picture"),
        (b"7z\xbc\xaf\x27\x1c\0\4", "7z archive: unpack"),
        (b"Rar!\x1a\x07\x01\0", "RAR archive: unpack"),
        (b"SQLite format 3\0\n" + record(), "club's file.*--db"),
        (zipped(("a", LIN), method=zipfile.ZIP_LZMA), "rare method.*unpack"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_kind_of_file_and_the_way_out(content, words):
    assert re.search(words, complaint(content))
    assert re.search(words, str(*everything(zipped(("inside", content)))))
