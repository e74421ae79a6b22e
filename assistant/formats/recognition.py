"""Which reader a document needs. Content decides, because names and extensions often lie."""

from __future__ import annotations

from collections.abc import Iterator

from assistant.formats.intake.document import Document
from assistant.formats.readers import lin
from assistant.formats.remarks import Notice, Reading, Skipped


def read_document(document: Document) -> Iterator[Reading]:
    if lin.recognises(document.head):
        yield from lin.read(document)
    else:
        remark = Skipped if document.named else Notice
        yield remark(document.at(), "This is not a bridge record in a format that Kibitz reads.")
