"""xz within a limit on memory, which `lzma.open` cannot set."""

from __future__ import annotations

import io
import lzma
from typing import IO, TYPE_CHECKING

from assistant.errors import LimitError
from assistant.formats import limits

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer


class _Unpacked(io.RawIOBase):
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


def open_xz(stream: IO[bytes]) -> io.BufferedReader:
    return io.BufferedReader(_Unpacked(stream))
