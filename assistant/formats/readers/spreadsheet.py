"""Rows of CSV, as a program or a spreadsheet saved them."""

from __future__ import annotations

import csv
import re
from collections import deque
from collections.abc import Iterator
from itertools import islice

from assistant.formats.intake.document import Document
from assistant.formats.remarks import Skipped

_LINES_A_ROW = 5


def rows(document: Document, header: re.Pattern[str]) -> Iterator[tuple[int, list[str]] | Skipped]:
    """Each row that has content, with its line. A quote left open costs only its own row."""
    sample = header.search(document.head)
    line = document.head[sample.start() :].partition("\n")[0] if sample else document.head
    delimiter = max(",;\t|", key=line.count)
    lines = document.lines()
    ahead: deque[tuple[int, str]] = deque()
    while True:
        ahead.extend(islice(lines, _LINES_A_ROW - len(ahead)))
        if not ahead:
            return
        number = ahead[0][0]
        texts = (text.rstrip(" ") + "\n" for _, text in ahead)
        reader = csv.reader(texts, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            cells, used = [cell.strip() for cell in next(reader)], reader.line_num
        except csv.Error:
            cells, used = [], 1
            yield Skipped(
                document.at(number), "This row has a stray quotation mark, or is too long."
            )
        for _ in range(used):
            ahead.popleft()
        if any(cells):
            yield number, cells


def column_name(cell: str) -> str:
    return re.sub(r"[^a-z0-9]", "", cell.lower())
