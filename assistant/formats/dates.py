"""Dates as programs, people and spreadsheets write them. Day and month are never guessed."""

from __future__ import annotations

import datetime
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import product

from assistant.errors import AmbiguousError, UnreadableError
from assistant.formats.remarks import quote

ADVICE = "so it was left out: write it year first, as 2024-03-09."
"""How every complaint about a date ends."""

_LONGEST = 80
_MONTHS = (  # English, French, German, Dutch, Scandinavian, Italian and Spanish
    "january janvier januari gennaio enero",
    "february fevrier februari febbraio febrero",
    "march mars marz mrz maart mrt marts marzo",
    "april avril aprile abril",
    "may mai mei maj maggio mayo",
    "june juin juni giugno junio",
    "july juillet juli luglio julio",
    "august aout augustus augusti agosto",
    "september septembre settembre septiembre",
    "october octobre oktober ottobre octubre",
    "november novembre noviembre",
    "december decembre dezember desember dicembre diciembre",
)
_TIME = re.compile(
    r"(?:(?<=\d)t|\b)\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[ap]m)?(?: ?(?:gmt|utc)?[-+][\d:]{2,5})?"
)
_NO_DAY = re.compile(r"[-./0 :]*|(?:19|20)\d\d(?:[-./]?\d\d)?(?:[-./]?00)?[-./]*")
_YEAR_FIRST = re.compile(
    r"\W*(\d{4})(?:(?:\W{1,2}|年)(\d\d?)(?:\W{1,2}|月)(\d\d?)(?!\d)|(\d\d)(\d\d))"
)
_IN_A_NAME = (  # the surest first, since "session 3 2026-03-05" holds both
    r"(?<!\d)(?:19|20)\d\d[-. 年]\d\d?[-. 月]\d\d?(?!\d)",
    r"(?<!\d)(?:19|20)\d{6}(?=(?:\d{4}|\d{6})?(?!\d))",
    r"(?<!\d)\d\d?(?:[-. ]\d\d?[-. ]|[-. ]?[a-z]{3,9}[-. ]?)(?:19|20)\d\d(?!\d)",
    r"[a-z]{3,9}[-. ]\d\d?,?[-. ](?:19|20)\d\d(?!\d)",
)
_SPREADSHEET_EPOCH = datetime.date(1899, 12, 30)
_UNIX_EPOCH = datetime.date(1970, 1, 1)


def date_of(
    text: str, *, day_first: bool = False, near: datetime.date | None = None
) -> datetime.date | None:
    """`None` for a blank, or for a date that is known only in part, as "1997.06.??".

    Where day and month could swap, the format's own rule decides (`day_first`), or else a date
    known to be within a day of it (`near`). Raises `AmbiguousError` or `UnreadableError`.
    """
    if "?" in text or _NO_DAY.fullmatch(text.strip()):
        return None
    fits = _readings(text[:_LONGEST].strip())
    if not fits:
        raise UnreadableError(f"The date {quote(text)} cannot be read, {ADVICE}")
    if len(fits) == 1 or day_first:
        return fits[0]
    if near and (close := [date for date in fits if abs(date - near).days <= 1]):
        return close[0]
    either = " or ".join(f"{date.day} {date:%B} {date.year}" for date in fits)
    raise AmbiguousError(
        f"The date {quote(text)} could be {either}, by the order of day and month, {ADVICE}"
    )


def date_in_name(path: str) -> datetime.date | None:
    """In a file's name, or else its folders'. `None` unless it can be read in just one way."""
    *folders, file = re.split(r"[/\\]", path.casefold().replace("_", " "))
    dated = "-".join(folders[-3:]) if "".join(folders[-3:]).isdecimal() else ""
    for name, pattern in product((file, *folders[-1:], dated), _IN_A_NAME):
        readings = (date for found in re.finditer(pattern, name) for date in _readings(found[0]))
        if dates := {date for date in readings if date <= datetime.date.today()}:
            return dates.pop() if len(dates) == 1 else None
    return None


@lru_cache(maxsize=256)  # every board of a session repeats its date
def _readings(text: str) -> tuple[datetime.date, ...]:
    """Each date that the text can mean, with the day-first one first."""
    if serial := re.fullmatch(r"([2-6][0-9]{4})(?:[.,][0-9]+)?", text):
        return (_SPREADSHEET_EPOCH + datetime.timedelta(int(serial[1])),)
    if seconds := re.fullmatch(r"(1[0-8][0-9]{8})(?:[0-9]{3}|\.0)?", text):
        return (_UNIX_EPOCH + datetime.timedelta(seconds=int(seconds[1])),)
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    dates = []
    for year, month, day in _orders(plain):
        with suppress(ValueError):
            if len(year) in (2, 4) and len(day) <= 2:
                century = 0 if len(year) == 4 else 1900 if int(year) > 68 else 2000  # as in POSIX
                dates.append(datetime.date(century + int(year), int(month), int(day)))
    return tuple(dict.fromkeys(date for date in dates if 1900 <= date.year < 2200))


def _orders(text: str) -> Iterator[tuple[str, str, str]]:
    """Each way to take the text as a year, a month and a day."""
    if parts := _YEAR_FIRST.match(text):
        yield parts[1], parts[2] or parts[4], parts[3] or parts[5]
        return
    text = _TIME.sub(" ", text)
    numbers = re.findall(r"\d+", text)
    months = list(filter(None, map(_month_of, re.findall(r"[a-z]{3,}", text))))
    if months and len(numbers) == 2:
        day, year = numbers if len(numbers[0]) <= 2 else reversed(numbers)
        yield year, str(months[-1]), day  # the last, since "mar." is also a French Tuesday
    elif len(numbers) == 3 and not months:
        first, second, last = numbers
        yield last, second, first
        yield last, first, second
        if "/" not in text:  # with slashes, nobody puts a short year first
            yield first, second, last


def _month_of(word: str) -> int | None:
    """The one month of which the word is a name, or the start of one."""
    fits = [number for number, names in enumerate(_MONTHS, 1) if f" {word}" in f" {names}"]
    return fits[0] if len(fits) == 1 else None
