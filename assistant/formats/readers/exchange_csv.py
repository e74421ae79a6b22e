"""The CSV that Kibitz writes, even after a spreadsheet has saved it again."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

from assistant.bridge import SEATS, Side
from assistant.errors import KibitzError, UnreadableError
from assistant.formats.intake.document import Document
from assistant.formats.readers import exchange, spreadsheet
from assistant.formats.remarks import Reading, Skipped, quote

COLUMNS: dict[str, tuple[str, str | None]] = {
    **{name: (name, None) for name in ("board", "dealer", "vulnerable")},
    **{seat.name.lower(): ("players", str(seat)) for seat in SEATS},
    **{f"{seat.name.lower()}_hand": ("hands", str(seat)) for seat in SEATS},
    **{name: (name, None) for name in ("auction", "contract", "declarer", "play", "tricks")},
    **{name: (name, None) for name in ("score_ns", "event", "date", "scoring", "room")},
    **{f"{seat.name.lower()}_id": ("ids", str(seat)) for seat in SEATS},
    **{f"conventions_{side.name.lower()}": ("conventions", str(side)) for side in Side},
    **{name: (name, None) for name in ("alerts", "seats_known", "sound", "warnings")},
    **{f"awarded_{side.name.lower()}": ("awarded", str(side)) for side in Side},
    **{name: (name, None) for name in ("bare_score", "on_lead")},
}
"""Each column's field in the exchange record, and its key within that field."""

WORD_LISTS = ("auction", "play")
TEXT_MARK = "'"
"""Ahead of text that a spreadsheet would otherwise run as a formula."""

SIGN = re.compile(r"^(?=.*south[ _-]?hand).*north[ _-]?hand", re.IGNORECASE | re.MULTILINE)
_NOT_TEXT = ("tricks", "alerts", "warnings", "seats_known", "sound", "awarded", "bare_score")
_FIELDS = {spreadsheet.column_name(column): field for column, field in COLUMNS.items()}


def read(document: Document) -> Iterator[Reading]:
    columns: list[str] = []
    for row in spreadsheet.rows(document, SIGN):
        if isinstance(row, Skipped):
            yield row
            continue
        line, cells = row
        if "northhand" in (names := [spreadsheet.column_name(cell) for cell in cells]):
            columns = names
        elif columns:
            try:
                yield exchange.board_of(_record_of(columns, cells))
            except KibitzError as error:
                yield Skipped(document.at(line), str(error))


def _record_of(columns: list[str], cells: list[str]) -> dict[str, Any]:
    if any(cells[len(columns) :]):
        raise UnreadableError("This row has more cells than the header has columns.")
    record: dict[str, Any] = {}
    for column, cell in zip(columns, cells, strict=False):
        if cell and column in _FIELDS:
            name, key = _FIELDS[column]
            value = _value_of(name, cell.removeprefix(TEXT_MARK))
            record[name] = {**record.get(name, {}), key: value} if key else value
    if "sound" not in record and "sound" in columns:
        raise UnreadableError("This row is cut short, or is not a board.")
    return record


def _value_of(name: str, text: str) -> object:
    if name in WORD_LISTS:
        return text.split()
    if name == "board":
        return re.sub(r"^([0-9]+)\.0$", r"\1", text)
    if name == "ids":
        return text.removesuffix(".0") if text.removesuffix(".0").isdigit() else text
    if name not in _NOT_TEXT:
        return text
    if name in ("awarded", "bare_score"):
        text = text.replace(",", ".").replace("−", "-")
    try:
        return json.loads(text if text.startswith("[") else text.lower().removesuffix(".0"))
    except (ValueError, RecursionError):
        raise UnreadableError(f"{quote(text)} cannot be read in the column {name!r}.") from None
