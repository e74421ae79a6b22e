"""LIN, Bridge Base Online's format: vugraph matches, sessions and single hands."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from assistant.errors import KibitzError, LimitError, UnreadableError
from assistant.formats import limits
from assistant.formats.draft import Draft
from assistant.formats.intake.document import Document
from assistant.formats.readers.lin.meaning import draft_of
from assistant.formats.readers.lin.restarts import boards
from assistant.formats.remarks import Notice, Reading, Skipped, quote
from assistant.formats.review import reviewed

SIGN = re.compile(r"(?:^ *|\|)(?:md|qx|vg|pn)\|", re.IGNORECASE | re.MULTILINE)
_TYPED_HAND = re.compile(r"(?i)(?:[AKQJT0-9x]+\.){3}|♠.*♥.*♦")


@reviewed
def read(document: Document) -> Iterator[Reading]:
    typed: list[Notice] = []
    for record in boards(_noting_typed_hands(document, typed)):
        try:
            yield draft_of(record).board()
        except KibitzError as error:
            yield Skipped(document.at(record.line, record.number), str(error))
    yield from typed


def _noting_typed_hands(document: Document, notices: list[Notice]) -> Iterator[tuple[int, str]]:
    """A line without tags may be wrapped commentary, so its cards are reported and not read."""
    untagged = 0
    for number, line in document.lines():
        if "|" in line:
            untagged = 0
        elif line:
            untagged += 1
            if untagged > limits.RECORD_ITEMS:
                most = f"{limits.RECORD_ITEMS:,} lines without a tag"
                raise LimitError(f"At line {number}, this LIN is past the limit of {most}.")
            if not notices and _TYPED_HAND.search(line, 0, 100):
                hand = quote(line)
                reason = f"Typed hands among LIN, such as {hand}, are not read: give them apart."
                notices.append(Notice(document.at(number), reason))
        yield number, line


def embedded_draft(text: str) -> Draft:
    """The one board of LIN that a table's row carries. Raises one of our errors."""
    found = [draft_of(record) for record in islice(boards([(1, text)]), 2)]
    if len(found) != 1:
        raise UnreadableError("The play data of this row is not one board of LIN.")
    return found[0]
