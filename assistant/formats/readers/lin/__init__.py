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
from assistant.formats.remarks import Reading, Skipped

SIGN = re.compile(r"(?:^ *|\|)(?:md|qx|vg|pn)\|", re.IGNORECASE | re.MULTILINE)


def read(document: Document) -> Iterator[Reading]:
    for record in records(document.lines()):
        try:
            yield draft_of(record).board()
        except KibitzError as error:
            yield Skipped(document.at(record.line, record.number), str(error))


def embedded_draft(text: str) -> Draft:
    """The one board of LIN that a table's row carries. Raises one of our errors."""
    found = [draft_of(record) for record in islice(records([(1, text)]), 2)]
    if len(found) != 1:
        raise UnreadableError("The play data of this row is not one board of LIN.")
    return found[0]
