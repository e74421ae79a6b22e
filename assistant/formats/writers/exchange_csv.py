"""The exchange record as a spreadsheet: a row a board."""

from __future__ import annotations

import csv
import io
import json
from collections.abc import Iterable, Iterator

from assistant.bridge import Board
from assistant.formats import jsonl
from assistant.formats.readers.exchange_csv import COLUMNS, TEXT_MARK, WORD_LISTS
from assistant.formats.writers.text import one_line

_FORMULA_STARTS = ("=", "+", "-", "@", TEXT_MARK)


def write(boards: Iterable[Board]) -> Iterator[str]:
    yield _line(COLUMNS)
    for board in boards:
        record = jsonl.record_of(board)
        record |= {"sound": board.sound, "seats_known": board.seats_known}
        record |= {name: " ".join(record[name]) for name in WORD_LISTS}
        yield _line(
            _cell(record.get(name, {}).get(key) if key else record.get(name))
            for name, key in COLUMNS.values()
        )


def _cell(value: object) -> str | float:
    if isinstance(value, str):
        text = one_line(value).strip()
        return TEXT_MARK + text if text.startswith(_FORMULA_STARTS) else text
    if isinstance(value, int | float) and not isinstance(value, bool):
        return value
    return "" if value in (None, ()) else one_line(json.dumps(value, ensure_ascii=False))


def _line(cells: Iterable[str | float]) -> str:
    line = io.StringIO()
    # All text is quoted, so that a spreadsheet that splits at semicolons finds no new cell in it.
    csv.writer(line, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n").writerow(cells)
    return line.getvalue()
