"""The documents inside a file: itself, or what zip, tar, gzip, xz and bzip2 hold."""

from __future__ import annotations

import bz2
import gzip
import io
import lzma
import re
import shutil
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import IO

from assistant.errors import LimitError
from assistant.formats import limits
from assistant.formats.intake.document import Document
from assistant.formats.intake.streams import metered
from assistant.formats.remarks import Place, Skipped

DAMAGE = (OSError, EOFError, lzma.LZMAError, zlib.error, zipfile.BadZipFile, tarfile.TarError)
"""What the standard library raises for a stream that it cannot read."""

# zipfile also raises these for a password, an unknown method or a garbled directory.
_ZIP_DAMAGE = (*DAMAGE, RuntimeError, ValueError, OverflowError)
_SYSTEMS_OWN = ("__MACOSX", "desktop.ini", "Thumbs.db")
_SIGNATURES = re.compile(
    rb"(?P<gzip>\x1f\x8b)|(?P<xz>\xfd7zXZ\0)|(?P<bzip2>BZh[1-9]1AY)|(?P<zip>PK\x03\x04|PK\x05\x06)"
    rb"|(?P<tar>.{257}ustar[\0 ][0 ][0\0])",
    re.DOTALL,
)


def explain_damage(error: Exception) -> str:
    if isinstance(error, FileNotFoundError):
        return "There is no such file or folder."
    if isinstance(error, OSError) and error.strerror:
        return f"This cannot be read: {error.strerror.lower()}."
    return "This archive is damaged or cut short."


def is_clutter(name: str) -> bool:
    """Hidden files and folders, and what macOS and Windows add to an archive or a folder."""
    parts = PurePosixPath(name).parts
    return any(part in _SYSTEMS_OWN or (part.startswith(".") and part != "..") for part in parts)


class Unpacker:
    """Opens one file, and holds all that comes out of it to one budget.

    Past a limit, `LimitError` comes from `documents` or from the document being read.
    """

    def __init__(self, encoding: str | None = None) -> None:
        self._encoding = encoding
        self._packed = self._unpacked = self._members = 0

    def documents(
        self, name: str, stream: IO[bytes], *, named: bool
    ) -> Iterator[Document | Skipped]:
        return self._open(name, metered(stream, self._count_packed), 0, named=named)

    def _open(
        self, name: str, stream: io.BufferedReader, depth: int, *, named: bool = False
    ) -> Iterator[Document | Skipped]:
        signature = _SIGNATURES.match(stream.peek(512))
        if not signature:
            yield Document(name, stream, named=named, encoding=self._encoding)
        elif depth == limits.NESTING:
            yield Skipped(Place(name), f"Archives are nested past the limit of {limits.NESTING}.")
        elif signature["zip"]:
            yield from self._open_zip(name, stream, depth + 1)
        elif signature["tar"]:
            yield from self._open_tar(name, stream, depth + 1)
        else:
            codec = gzip if signature["gzip"] else lzma if signature["xz"] else bz2
            with codec.open(stream) as content:
                yield from self._open(name, self._meter(content), depth + 1, named=named)

    def _open_zip(self, name: str, stream: IO[bytes], depth: int) -> Iterator[Document | Skipped]:
        if depth == 1 and stream.seekable():
            yield from self._zip_members(name, stream, depth)
            return
        # A zip's directory is at its end, which a pipe or a packed stream cannot jump to.
        with tempfile.SpooledTemporaryFile(8 * limits.MIB) as copy:
            shutil.copyfileobj(stream, copy)
            yield from self._zip_members(name, copy, depth)

    def _zip_members(
        self, name: str, stream: IO[bytes], depth: int
    ) -> Iterator[Document | Skipped]:
        try:
            archive = zipfile.ZipFile(stream)
        except _ZIP_DAMAGE as error:
            raise zipfile.BadZipFile from error
        with archive:
            members = archive.infolist()
            self._check_unpacked(sum(member.file_size for member in members))
            for member in members:
                self._count_member()
                if member.filename.endswith("/") or is_clutter(member.filename):
                    continue
                path = f"{name}/{member.filename}"
                if member.flag_bits & 1:
                    yield Skipped(Place(path), "This needs a password, so unpack it first.")
                    continue
                try:
                    with archive.open(member) as content:
                        yield from self._open(path, self._meter(content), depth)
                except _ZIP_DAMAGE:
                    yield Skipped(Place(path), "This is damaged, or packed in an unknown way.")

    def _open_tar(self, name: str, stream: IO[bytes], depth: int) -> Iterator[Document | Skipped]:
        with tarfile.open(fileobj=stream, mode="r|") as archive:
            for member in archive:
                self._count_member()
                wanted = member.isfile() and not is_clutter(member.name)
                if wanted and (content := archive.extractfile(member)):
                    yield from self._open(f"{name}/{member.name}", self._meter(content), depth)

    def _meter(self, content: IO[bytes] | io.BufferedIOBase) -> io.BufferedReader:
        return metered(content, self._count_unpacked, seekable=False)

    def _count_member(self) -> None:
        self._members += 1
        if self._members > limits.ARCHIVE_MEMBERS:
            raise LimitError(f"This holds more than the limit of {limits.ARCHIVE_MEMBERS:,} files.")

    def _count_packed(self, size: int) -> None:
        self._packed += size
        check_file_size(self._packed)

    def _count_unpacked(self, size: int) -> None:
        self._unpacked += size
        self._check_unpacked(self._unpacked)
        if self._unpacked > max(limits.BYTES_AT_ANY_RATIO, limits.PACKING_RATIO * self._packed):
            raise LimitError(
                f"This unpacks past the limit of {limits.PACKING_RATIO} times its size."
            )

    @staticmethod
    def _check_unpacked(size: int) -> None:
        if size > limits.UNPACKED_BYTES:
            most = limits.UNPACKED_BYTES // limits.MIB
            raise LimitError(f"This unpacks past the limit of {most:,} MiB.")


def check_file_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise LimitError(
            f"This is past the limit of {limits.FILE_BYTES // limits.MIB:,} MiB a file."
        )
