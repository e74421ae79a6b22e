"""LIN, Bridge Base Online's format: vugraph matches, sessions and single hands."""

from __future__ import annotations

import re
from collections.abc import Iterator

from assistant.errors import KibitzError
from assistant.formats.intake.document import Document
from assistant.formats.readers.lin.meaning import draft_of
from assistant.formats.readers.lin.records import records
from assistant.formats.remarks import Reading, Skipped

_SIGN = re.compile(r"(?:^|\|)\s*(?:md|qx|vg|pn) ?\|", re.IGNORECASE | re.MULTILINE)


def recognises(head: str) -> bool:
    return bool(_SIGN.search(head))


def read(document: Document) -> Iterator[Reading]:
    for record in records(document.lines()):
        try:
            yield draft_of(record).board()
        except KibitzError as error:
            yield Skipped(document.at(record.line, record.number), str(error))
