"""The front door: any source in, boards and remarks out."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import IO

from assistant.bridge import Board
from assistant.errors import KibitzError, LimitError
from assistant.formats import limits
from assistant.formats.checks import checked
from assistant.formats.hand_records import Found, HandRecords
from assistant.formats.intake.archives import (
    DAMAGE,
    Unpacked,
    Unpacker,
    check_file_name,
    check_file_size,
    explain_damage,
    metered,
)
from assistant.formats.intake.document import Document
from assistant.formats.intake.sources import Encoded, File, Source, files_of
from assistant.formats.recognition import is_binary, reader_for
from assistant.formats.remarks import Notice, Place, Reading, Skipped

_NOT_BRIDGE = "This holds no bridge hand or board in a form that Kibitz reads."


def read(
    sources: Sequence[Source],
    on_progress: Callable[[int, int], None] | None = None,
    on_document: Callable[[str], None] | None = None,
) -> Iterator[Reading]:
    """Stream the boards of every source. Bad input yields `Skipped`, and never raises.

    `on_progress` gets the bytes done and the total, of the files as they lie on disk.
    The total is 0 when a source is a stream.
    `on_document` gets the name of a file, or of an archive's member, just before its boards.
    It gets the name again before any results that had to wait for their deals.
    """
    files = [file for source in sources for file in _files_or_complaint(source)]
    progress = _Progress([file.size for file in files if isinstance(file, File)], on_progress)
    announced = None
    for name, reading in HandRecords().matched(_read_files(files, progress)):
        if on_document and name != announced and isinstance(reading, Board):
            on_document(announced := name)
        yield reading


def _files_or_complaint(source: Source) -> list[File | Skipped]:
    folder = source.source if isinstance(source, Encoded) else source
    return [*files_of(source)] or [Skipped(Place(str(folder)), "This folder holds no files.")]


class _Progress:
    def __init__(self, sizes: list[int | None], report: Callable[[int, int], None] | None) -> None:
        self._total = 0 if None in sizes else sum(filter(None, sizes))
        self._report = report
        self._done = 0
        self._file_end: int | None = None

    def start_file(self, size: int | None) -> None:
        self._file_end = None if size is None else self._done + size

    def advance(self, size: int) -> None:
        self._done += size
        if self._file_end is not None:  # parts of a zip are read twice
            self._done = min(self._done, self._file_end)
        if self._report:
            self._report(self._done, self._total)


def _read_files(files: list[File | Skipped], progress: _Progress) -> Iterator[tuple[str, Found]]:
    for file in files:
        yield from _read_file(file, progress) if isinstance(file, File) else [("", file)]


def _read_file(file: File, progress: _Progress) -> Iterator[tuple[str, Found]]:
    size = file.size
    progress.start_file(size)
    place = Place(file.name[: limits.FILE_NAME_CHARACTERS])
    try:
        check_file_name(file.name)
        check_file_size(size or 0)
        with file.open() as stream:
            spare = limits.SPARE_REMARKS
            for name, found in _contents(file, metered(stream, progress.advance)):
                if isinstance(found, (Skipped, Notice)):
                    spare, found = spare - 1, _shortened(found)
                else:
                    spare += 1
                if spare < 0:
                    raise LimitError(
                        f"This is past the limit of {limits.SPARE_REMARKS:,} more faults than"
                        " boards, so the rest was not read."
                    )
                yield name, found
    except LimitError as error:
        yield file.name, Skipped(place, str(error))
    except DAMAGE as error:
        yield file.name, Skipped(place, explain_damage(error))
    progress.advance(size or 0)


def _contents(file: File, stream: IO[bytes]) -> Iterator[tuple[str, Found]]:
    """What the file holds, each with the name of the document that it is in."""
    documents: Iterable[Unpacked] = (
        [Document(file.name, stream, typed=True)]
        if file.typed
        else Unpacker(file.encoding).documents(file.name, stream, named=file.named)
    )
    empty = True
    for document in documents:
        empty = False
        if isinstance(document, Document):
            yield from ((document.name, found) for found in _read_document(document))
        else:
            yield file.name, document
    if empty:
        remark = Skipped if file.named else Notice
        yield file.name, remark(Place(file.name), "This archive holds no files.")


def _read_document(document: Document) -> Iterator[Found]:
    remark = Skipped if document.named else Notice
    if document.refusal:
        yield remark(document.at(), document.refusal)
        return
    reader = reader_for(document.head)
    silent, told = True, is_binary(document.head)
    try:
        for found in checked(document, reader(document)):
            silent = silent and isinstance(found, Notice)
            # At once, since the caller may stop at the first board.
            if not (told or silent) and (notice := document.encoding_notice):
                told = True
                yield notice
            yield found
    except KibitzError as error:
        yield Skipped(document.at(), str(error))
    except DAMAGE as error:
        yield Skipped(document.at(), explain_damage(error))
    else:
        if silent:
            yield remark(document.at(), _NOT_BRIDGE if document.head.strip() else "This is empty.")
    if not (told or silent) and (notice := document.encoding_notice):
        yield notice


def _shortened(found: Skipped | Notice) -> Skipped | Notice:
    """A remark may quote the input, and may be kept long after it."""
    most = limits.REMARK_CHARACTERS
    if len(found.reason) + len(found.place.board or "") <= most:
        return found
    place = replace(found.place, board=found.place.board and found.place.board[:most])
    return type(found)(place, found.reason[:most] + "…" * (len(found.reason) > most))
