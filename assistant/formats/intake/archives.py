"""The documents inside a file: itself, or what zip, tar, gzip, xz and bzip2 hold."""

from __future__ import annotations

import bz2
import copy
import gzip
import io
import lzma
import math
import re
import shutil
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import PurePosixPath
from typing import IO, TYPE_CHECKING, TypeAlias

from assistant.errors import LimitError
from assistant.formats import limits
from assistant.formats.intake.document import Document, refusal_of_zip
from assistant.formats.remarks import Notice, Place, Skipped

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

_MOST_AT_ONCE = 64 * 1024  # so that a limit stops a huge read before it is made

DAMAGE = (OSError, EOFError, lzma.LZMAError, zlib.error, zipfile.BadZipFile, tarfile.TarError)
"""What the standard library raises for a stream that it cannot read."""

Unpacked: TypeAlias = Document | Skipped | Notice

# zipfile also raises these for a password, an unknown method or a garbled directory.
_ZIP_DAMAGE = (*DAMAGE, RuntimeError, ValueError, OverflowError)
_SYSTEMS_OWN = ("__MACOSX", "desktop.ini", "Thumbs.db")
_SIGNATURES = re.compile(
    rb"(?P<gzip>\x1f\x8b)|(?P<xz>\xfd7zXZ\0)|(?P<bzip2>BZh[1-9]1AY)|(?P<zip>PK\x03\x04|PK\x05\x06)"
    rb"|(?P<tar>.{257}ustar[\0 ][0 ][0\0])",
    re.DOTALL,
)
_TAR_READS_AHEAD = tarfile.RECORDSIZE + io.DEFAULT_BUFFER_SIZE
_TAR_ATTRIBUTES = 100  # those that hold for every member pile up


class _Metered(io.RawIOBase):
    def __init__(
        self, stream: IO[bytes] | io.BufferedIOBase, count: Callable[[int], None], seekable: bool
    ) -> None:
        self._seekable = seekable
        self._stream = stream
        self._count = count

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: WriteableBuffer) -> int:
        view = memoryview(buffer)
        chunk = self._stream.read(min(len(view), _MOST_AT_ONCE))
        view[: len(chunk)] = chunk
        self._count(len(chunk))
        return len(chunk)

    def seekable(self) -> bool:
        return self._seekable

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        return self._stream.seek(offset, whence)


class Allowance:
    """A count for `metered` that raises `LimitError` once more than `left` bytes are read."""

    def __init__(self, left: float, complaint: str) -> None:
        self.left = left
        self._complaint = complaint

    def __call__(self, size: int) -> None:
        self.left -= size
        if self.left < 0:
            raise LimitError(self._complaint)


def metered(
    stream: IO[bytes] | io.BufferedIOBase, count: Callable[[int], None], *, seekable: bool = True
) -> io.BufferedReader:
    """A view of `stream` that can peek, and calls `count` with the size of every read."""
    return io.BufferedReader(_Metered(stream, count, seekable and stream.seekable()))


class _Xz(io.RawIOBase):
    """xz within a limit on memory, which `lzma.open` cannot set."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        self._pending = b""
        self._start(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: WriteableBuffer) -> int:
        view, chunk = memoryview(buffer), b""
        while not chunk and self._has_more():
            packed, self._pending = self._pending, b""
            try:
                chunk = self._decompressor.decompress(packed, len(view))
            except lzma.LZMAError as error:
                if "limit" not in str(error):
                    raise
                most = limits.DICTIONARY_BYTES // limits.MIB
                raise LimitError(
                    f"This needs more than the limit of {most} MiB of memory to unpack."
                ) from None
        view[: len(chunk)] = chunk
        return len(chunk)

    def _start(self, packed: bytes) -> None:
        self._decompressor = lzma.LZMADecompressor(memlimit=limits.DICTIONARY_BYTES)
        self._pending = packed

    def _has_more(self) -> bool:
        if self._decompressor.eof:  # files that were joined follow one another, perhaps padded
            rest = self._decompressor.unused_data + self._stream.read(io.DEFAULT_BUFFER_SIZE)
            if not (rest := rest.lstrip(b"\0")):
                return False
            self._start(rest)
        elif self._decompressor.needs_input and not self._pending:
            self._pending = self._stream.read(io.DEFAULT_BUFFER_SIZE)
            if not self._pending:
                raise EOFError
        return True


_OPENERS: dict[str, Callable[[IO[bytes]], io.BufferedIOBase]] = {
    "gzip": lambda stream: gzip.GzipFile(fileobj=stream, mode="rb"),
    "bzip2": bz2.BZ2File,
    "xz": lambda stream: io.BufferedReader(_Xz(stream)),
}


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

    def documents(self, name: str, stream: IO[bytes], *, named: bool) -> Iterator[Unpacked]:
        return self._open(name, metered(stream, self._count_packed), 0, named=named)

    def _open(
        self, name: str, stream: io.BufferedReader, depth: int, *, named: bool = False
    ) -> Iterator[Unpacked]:
        signature = _SIGNATURES.match(stream.peek(512))
        if not signature:
            yield Document(name, stream, named=named, encoding=self._encoding)
        elif depth == limits.NESTING:
            yield Skipped(Place(name), f"Archives are nested past the limit of {limits.NESTING}.")
        elif signature["zip"]:
            yield from self._open_zip(name, stream, depth + 1, named)
        elif signature["tar"]:
            yield from self._open_tar(name, stream, depth + 1)
        else:
            content = self._unpacked_from(stream, signature.lastgroup or "")
            yield from self._open(name, content, depth + 1, named=named)

    def _unpacked_from(self, stream: IO[bytes], packing: str) -> io.BufferedReader:
        most = limits.IDLE_BYTES
        idle = Allowance(most, f"This is padded past the limit of {most // limits.MIB} MiB.")

        def count(size: int) -> None:
            idle.left = most
            self._count_unpacked(size)

        return metered(_OPENERS[packing](metered(stream, idle)), count, seekable=False)

    def _open_zip(
        self, name: str, stream: IO[bytes], depth: int, named: bool
    ) -> Iterator[Unpacked]:
        if depth == 1 and stream.seekable():
            yield from self._zip_members(name, stream, depth, named)
            return
        # A zip's directory is at its end, which a pipe or a packed stream cannot jump to.
        with tempfile.SpooledTemporaryFile(8 * limits.MIB) as spool:
            shutil.copyfileobj(stream, spool)
            yield from self._zip_members(name, spool, depth, named)

    def _zip_members(
        self, name: str, stream: IO[bytes], depth: int, named: bool
    ) -> Iterator[Unpacked]:
        most = limits.ZIP_DIRECTORY_BYTES
        directory = Allowance(
            most, f"This zip's list of files is past the limit of {most // limits.MIB} MiB."
        )
        try:
            archive = zipfile.ZipFile(metered(stream, directory))
        except _ZIP_DAMAGE as error:
            raise zipfile.BadZipFile from error
        directory.left = math.inf
        with archive:
            if refusal := refusal_of_zip(archive.namelist()):
                yield (Skipped if named else Notice)(Place(name), refusal)
                return
            members = archive.infolist()
            self._check_unpacked(sum(member.file_size for member in members))
            for member in members:
                self._count_member(member.filename)
                if not (member.filename.endswith("/") or is_clutter(member.filename)):
                    yield from self._zip_member(f"{name}/{member.filename}", archive, member, depth)

    def _zip_member(
        self, path: str, archive: zipfile.ZipFile, member: zipfile.ZipInfo, depth: int
    ) -> Iterator[Unpacked]:
        if member.flag_bits & 1:
            yield Skipped(Place(path), "This needs a password, so unpack it first.")
        elif member.compress_type not in (
            zipfile.ZIP_STORED,
            zipfile.ZIP_DEFLATED,
            zipfile.ZIP_BZIP2,
        ):
            yield Skipped(Place(path), "This is packed by a rare method, so unpack it first.")
        else:
            try:
                with archive.open(_still_packed(member)) as content:
                    yield from self._open(path, self._meter(content), depth)
            except _ZIP_DAMAGE:
                yield Skipped(Place(path), "This is damaged or cut short.")

    def _open_tar(self, name: str, stream: IO[bytes], depth: int) -> Iterator[Unpacked]:
        for member, content in _tar_members(stream):
            self._count_member(member)
            if content and not is_clutter(member):
                yield from self._open(f"{name}/{member}", self._meter(content), depth)

    def _meter(self, content: IO[bytes] | io.BufferedIOBase) -> io.BufferedReader:
        return metered(content, self._count_unpacked, seekable=False)

    def _count_member(self, name: str) -> None:
        check_file_name(name)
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


def _tar_members(stream: IO[bytes]) -> Iterator[tuple[str, IO[bytes] | None]]:
    """Each one's name, and its content if it is an ordinary file."""
    most = limits.TAR_HEADER_BYTES
    complaint = (
        f"A file's name and attributes in this tar are past the limit of {most // 1024} KiB."
    )
    # tarfile reads a header whole, however long it says it is.
    allowance = Allowance(most + _TAR_READS_AHEAD, complaint)
    try:
        with tarfile.open(fileobj=metered(stream, allowance), mode="r|") as archive:
            start = 0
            while member := archive.next():
                if member.offset_data - start > most or len(archive.pax_headers) > _TAR_ATTRIBUTES:
                    raise LimitError(complaint)
                allowance.left += archive.offset - start
                start = archive.offset
                archive.members.clear()  # type: ignore[attr-defined]  # or it keeps every one
                yield member.name, archive.extractfile(member) if member.isfile() else None
    except ValueError as error:  # a garbled number in a header
        raise tarfile.ReadError from error


def _still_packed(member: zipfile.ZipInfo) -> zipfile.ZipInfo:
    """zipfile unpacks bzip2 without bound, so such a member is opened as a .bz2 file is."""
    if member.compress_type != zipfile.ZIP_BZIP2:
        return member
    stored = copy.copy(member)
    stored.compress_type, stored.file_size = zipfile.ZIP_STORED, member.compress_size
    del stored.CRC  # it is of the unpacked bytes, which bzip2 checks itself
    return stored


def check_file_name(name: str) -> None:
    if len(name) > limits.FILE_NAME_CHARACTERS:
        raise LimitError(
            f"A file's name is past the limit of {limits.FILE_NAME_CHARACTERS:,} characters."
        )


def check_file_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise LimitError(
            f"This is past the limit of {limits.FILE_BYTES // limits.MIB:,} MiB a file."
        )
