"""LIN, Bridge Base Online's format: vugraph matches, sessions and single hands."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from assistant.errors import KibitzError, UnreadableError
from assistant.formats.draft import Draft
from assistant.formats.intake.document import Document
from assistant.formats.readers.lin.meaning import draft_of
from assistant.formats.readers.lin.records import records
from assistant.formats.remarks import Notice, Reading, Skipped, quote

SIGN = re.compile(r"(?:^ *|\|)(?:md|qx|vg|pn)\|", re.IGNORECASE | re.MULTILINE)
_TYPED_HAND = re.compile(r"(?i)(?:[AKQJT0-9x]+\.){3}|♠.*♥.*♦")


def read(document: Document) -> Iterator[Reading]:
    typed: list[Notice] = []
    for record in records(_noting_typed_hands(document, typed)):
        try:
            yield draft_of(record).board()
        except KibitzError as error:
            yield Skipped(document.at(record.line, record.number), str(error))
    yield from typed


def _noting_typed_hands(document: Document, notices: list[Notice]) -> Iterator[tuple[int, str]]:
    """A line without tags may be wrapped commentary, so its cards are reported and not read."""
    for number, line in document.lines():
        if "|" not in line and not notices and _TYPED_HAND.search(line, 0, 100):
            reason = f"Typed hands among LIN, such as {quote(line)}, are not read: give them apart."
            notices.append(Notice(document.at(number), reason))
        yield number, line


def embedded_draft(text: str) -> Draft:
    """The one board of LIN that a table's row carries. Raises one of our errors."""
    found = [draft_of(record) for record in islice(records([(1, text)]), 2)]
    if len(found) != 1:
        raise UnreadableError("The play data of this row is not one board of LIN.")
    return found[0]
