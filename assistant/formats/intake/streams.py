"""A stream that tells how much was read from it."""

from __future__ import annotations

import io
from collections.abc import Callable
from typing import IO, TYPE_CHECKING

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer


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
        chunk = self._stream.read(len(view))
        view[: len(chunk)] = chunk
        self._count(len(chunk))
        return len(chunk)

    def seekable(self) -> bool:
        return self._seekable

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        return self._stream.seek(offset, whence)


def metered(
    stream: IO[bytes] | io.BufferedIOBase, count: Callable[[int], None], *, seekable: bool = True
) -> io.BufferedReader:
    """A view of `stream` that can peek, and calls `count` with the size of every read."""
    return io.BufferedReader(_Metered(stream, count, seekable and stream.seekable()))
