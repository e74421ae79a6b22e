"""The front door: any source in, boards and remarks out."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from assistant.errors import KibitzError, LimitError
from assistant.formats.intake.archives import DAMAGE, Unpacker, check_file_size, explain_damage
from assistant.formats.intake.document import Document
from assistant.formats.intake.sources import File, Source, files_of
from assistant.formats.intake.streams import metered
from assistant.formats.recognition import read_document
from assistant.formats.remarks import Notice, Place, Reading, Skipped


def read(
    sources: Sequence[Source], on_progress: Callable[[int, int], None] | None = None
) -> Iterator[Reading]:
    """Stream the boards of every source. Bad input yields `Skipped`, and never raises.

    `on_progress` gets the bytes done and the total, of the files as they lie on disk.
    The total is 0 when a source is a stream.
    """
    found = [file for source in sources for file in _files_or_complaint(source)]
    progress = _Progress([file.size for file in found if isinstance(file, File)], on_progress)
    for file in found:
        if isinstance(file, File):
            yield from _read_file(file, progress)
        else:
            yield file


def _files_or_complaint(source: Source) -> list[File | Skipped]:
    return [*files_of(source)] or [Skipped(Place(str(source)), "This folder holds no files.")]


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


def _read_file(file: File, progress: _Progress) -> Iterator[Reading]:
    size = file.size
    progress.start_file(size)
    try:
        check_file_size(size or 0)
        with file.open() as stream:
            content = metered(stream, progress.advance)
            empty = True
            for document in Unpacker().documents(file.name, content, named=file.named):
                empty = False
                yield from _read(document) if isinstance(document, Document) else [document]
            if empty:
                remark = Skipped if file.named else Notice
                yield remark(Place(file.name), "This archive holds no files.")
    except LimitError as error:
        yield Skipped(Place(file.name), str(error))
    except DAMAGE as error:
        yield Skipped(Place(file.name), explain_damage(error))
    progress.advance(size or 0)


def _read(document: Document) -> Iterator[Reading]:
    try:
        yield from read_document(document)
    except KibitzError as error:
        yield Skipped(document.at(), str(error))
    except DAMAGE as error:
        yield Skipped(document.at(), explain_damage(error))
