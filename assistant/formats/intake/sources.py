"""What can be handed to `read`, and the files that it stands for."""

from __future__ import annotations

import errno
import io
import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, BinaryIO, TypeAlias

from assistant.errors import LimitError, UnreadableError
from assistant.formats import limits
from assistant.formats.intake.archives import explain_damage, is_clutter
from assistant.formats.intake.document import UNREADABLE, Document, check_encoding
from assistant.formats.remarks import Place, Skipped
from assistant.system.files import is_open_database


@dataclass(frozen=True, slots=True)
class Upload:
    """A file that is not on disk: an attachment, or standard input. A stream is left open."""

    name: str
    content: bytes | BinaryIO


@dataclass(frozen=True, slots=True)
class Encoded:
    """A file or a folder, and the code page of whatever in it is not Unicode.

    Raises `UnreadableError` if `encoding` is not the name of one.
    """

    source: Path | Upload
    encoding: str

    def __post_init__(self) -> None:
        check_encoding(self.encoding)

    @property
    def name(self) -> str:
        return self.source.name or str(self.source)


Source: TypeAlias = Path | str | Upload | Encoded
"""A `str` is typed or pasted text and never a path, so it is safe to take from a stranger."""


@dataclass(frozen=True, slots=True)
class File:
    name: str
    content: Path | bytes | BinaryIO
    named: bool = True
    """False when it was only found in a folder."""
    encoding: str | None = None
    """The code page, should it not be Unicode."""
    typed: bool = False
    """True for text that was typed, which is UTF-8 for certain."""

    @property
    def size(self) -> int | None:
        """In bytes; `None` for a stream."""
        if isinstance(self.content, Path):
            with suppress(OSError):  # opening it will say what is wrong
                return self.content.stat().st_size
            return 0
        return len(self.content) if isinstance(self.content, bytes) else None

    def open(self) -> AbstractContextManager[IO[bytes]]:
        if isinstance(self.content, Path):
            if is_open_database(self.content):
                raise OSError(errno.EBUSY, "It is a database that is in use")
            return self.content.open("rb")
        if isinstance(self.content, bytes):
            return io.BytesIO(self.content)
        return nullcontext(self.content)


def files_of(source: Source) -> Iterator[File | Skipped]:
    if isinstance(source, str):
        yield File("Your text", source.encode(errors="replace"), typed=True)
    elif isinstance(source, Encoded):
        for file in files_of(source.source):
            yield replace(file, encoding=source.encoding) if isinstance(file, File) else file
    elif isinstance(source, Upload):
        yield File(source.name, source.content)
    elif os.path.isdir(source):  # noqa: PTH112 (Path.is_dir raises for a name that is too long)
        yield from _walk(source)
    else:
        yield File(str(source), source)


def _walk(folder: Path) -> Iterator[File | Skipped]:
    """In order of name. Links to folders are not followed, since they can loop."""
    try:
        with os.scandir(folder) as entries:
            found = sorted(
                (entry.name, entry.is_file())
                for entry in entries
                if entry.is_file() or entry.is_dir(follow_symlinks=False)
            )
    except OSError as error:
        yield Skipped(Place(str(folder)), explain_damage(error))
        return
    for name, is_file in found:
        if is_clutter(name) or is_open_database(folder / name):
            continue
        if is_file:
            yield File(str(folder / name), folder / name, named=False)
        else:
            yield from _walk(folder / name)


def open_document(source: Path | Upload | Encoded) -> Document:
    """One small file that is text but no record of play, such as a list of members.

    Raises `UnreadableError` or `LimitError`, with the file's name in the message.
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
