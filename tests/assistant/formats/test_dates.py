import datetime
import json

import pytest

from assistant.errors import AmbiguousError, UnreadableError
from assistant.formats import jsonl, write
from assistant.formats.dates import date_of
from tests.assistant.formats.samples import CASES, DEAL, board, boards, everything

DAY = datetime.date(2026, 10, 13)
PLAYED = board(CASES / "day-first-date.pbn")
EXTRACTOR = (CASES / "bbo-extractor.csv").read_text()


@pytest.mark.parametrize(
    "text",
    [
        *("2026.10.13", "2026-10-13T23:30:00Z", "2026/10/13 19:30", "20261013", "2026年10月13日"),
        *("13/10/2026", "13.10.2026", "13-10-2026", "10/13/2026", "10/13/26", "13/10/26"),
        *("10/13/2026 7:30:00 PM", "13 October 2026", "Oct 13, 2026", "13-Oct-26", "2026-Oct-13"),
        *("Tuesday 13th October 2026", "mar. 13 octobre 2026", "13. Oktober 2026"),
        *("Tue, 13 Oct 2026 19:30:00 +0100", "46308", "46308.8125", "1791919800"),
    ],
)
def test_a_date_is_read_however_it_is_written(text):
    assert date_of(text) == DAY


def test_a_spreadsheets_serial_number_may_end_in_nought():
    assert date_of("45720") == datetime.date(2025, 3, 4)


@pytest.mark.parametrize("text", ["", "????.??.??", "1997.06.??", "1997", "199706", "0000.00.00"])
def test_a_date_known_in_part_is_unknown(text):
    assert date_of(text) is None


@pytest.mark.parametrize("text", ["04/03/2025", "4.3.2025", "13.10.26"])
def test_day_and_month_are_never_guessed(text):
    with pytest.raises(AmbiguousError, match="could be"):
        date_of(text)


@pytest.mark.parametrize("text", ["31/31/2025", "2025.02.30", "last Tuesday", "131026"])
def test_what_is_no_date_is_said_to_be_none(text):
    with pytest.raises(UnreadableError, match="year first"):
        date_of(text)


def dated(format, text):
    if format == "rbn":
        return f"D {text}\nB 1\nH {str(DEAL).replace(' ', ':')}\n"
    if format == "extractor":
        return EXTRACTOR.replace("#BoardCount", f"#Date,{text}\n#BoardCount")
    return "".join(write([PLAYED], format)).replace("2026.10.13", text).replace(str(DAY), text)


@pytest.mark.parametrize("format", ["pbn", "csv", "jsonl", "rbn", "extractor"])
def test_every_format_reads_dates_alike(format):
    assert {found.date for found in boards(dated(format, "13/10/2026"))} == {DAY}
    notice, *found = everything(dated(format, "04/03/2025"))
    assert "could be 4 March 2025 or 3 April 2025" in str(notice)
    assert {(each.date, each.sound) for each in found} == {(None, True)}


def test_a_date_in_utc_stands_in_for_a_missing_one():
    assert board(CASES / "utc-date.pbn").date == datetime.date(2025, 3, 4)


@pytest.mark.parametrize(
    ("stated", "day"), [("2025-03-04", 4), ("04/03/2025", 4), ("March 4, 2025", 4), ("", 5)]
)
def test_the_extractors_time_in_utc_does_not_overrule_its_date(stated, day):
    text = dated("extractor", stated).replace("section,playdata", "tdate,playdata")
    text = text.replace(',1,2,,"pn', ',1,2,2025-03-05 01:10,"pn')
    assert boards(text)[0].date == datetime.date(2025, 3, day)


def test_a_date_that_pandas_wrote_as_a_number_is_read():
    assert board(json.dumps(jsonl.record_of(PLAYED) | {"date": 1791849600000})).date == DAY
