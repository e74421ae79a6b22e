"""One small file that is text but no record of play, such as a list of members."""

from __future__ import annotations

import io
from pathlib import Path

from assistant.errors import LimitError, UnreadableError
from assistant.formats import limits
from assistant.formats.intake.document import UNREADABLE, Document
from assistant.formats.intake.sources import Encoded, File, Upload


def open_document(source: Path | Upload | Encoded) -> Document:
    """Raises `UnreadableError` or `LimitError`, with the file's name in the message.

    Once it is read, its `code_page` and `encoding_notice` tell whether it was not Unicode.
    """
    plain, encoding = (
        (source.source, source.encoding) if isinstance(source, Encoded) else (source, None)
    )
    file = File(source.name, plain if isinstance(plain, Path) else plain.content)
    try:
        with file.open() as stream:
            content = stream.read(limits.LIST_BYTES + 1)
    except OSError as error:
        raise UnreadableError(f"{file.name} cannot be read: {error.strerror}.") from error
    if len(content) > limits.LIST_BYTES:
        most = limits.LIST_BYTES // limits.MIB
        raise LimitError(f"{file.name} is past the limit of {most} MB for a list.")
    if content.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        raise UnreadableError(f"{file.name} is a workbook: save it as CSV first.")
    trial = Document(file.name, io.BytesIO(content), encoding=encoding)
    if trial.refusal:
        raise UnreadableError(f"{file.name}: {trial.refusal}")
    for line, text in trial.lines():
        if UNREADABLE in text:
            raise UnreadableError(
                f"{trial.at(line)}: Some letters cannot be read as {trial.encoding}."
                " Give the file's code page with --encoding, or save it again as UTF-8."
            )
    return Document(file.name, io.BytesIO(content), encoding=encoding)
