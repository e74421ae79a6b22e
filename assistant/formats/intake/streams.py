"""A stream that tells how much was read from it, and can be stopped at a limit."""

from __future__ import annotations

import io
from collections.abc import Callable
from typing import IO, TYPE_CHECKING

from assistant.errors import LimitError

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

_MOST_AT_ONCE = 64 * 1024  # so that a limit stops a huge read before it is made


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
