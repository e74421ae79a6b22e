"""A stream of bytes as numbered lines, whatever its encoding and line ends."""

from __future__ import annotations

import codecs
import io
import re
from collections.abc import Iterator
from itertools import chain
from typing import IO

from assistant.errors import LimitError
from assistant.formats import limits
from assistant.formats.intake import encodings, kinds
from assistant.formats.remarks import Notice, Place

UNREADABLE = "\ufffd"
"""Stands for bytes that do not fit the encoding. It could make two names one."""

_CHUNK = 64 * 1024
_SAMPLE = 4 * _CHUNK
# Byte-order marks turn up inside files that were joined, and DOS ends a file with Ctrl-Z.
_INVISIBLE = re.compile("[\ufeff\u200b\x1a]")
# Windows-1252 leaves five bytes undefined. They stay apart as control codes, as in a browser.
_UNDEFINED = {0xDC00 + byte: byte for byte in b"\x81\x8d\x8f\x90\x9d"}


class Document:
    """One text, to be read once. `head` is its opening, by which its format is recognised.

    `named` is false for a file that was only found in a folder or an archive. `encoding` is the
    code page to use if it is not Unicode, and `typed` says that it is UTF-8 for certain.
    """

    def __init__(
        self,
        name: str,
        stream: IO[bytes],
        *,
        named: bool = True,
        encoding: str | None = None,
        typed: bool = False,
    ) -> None:
        self.name = name
        self.named = named
        self.encoding = "UTF-8" if typed else None
        """`None` for as long as all that was read is ASCII."""
        self._stream = stream
        self._media_type: str | None = None
        opening = stream.read(_CHUNK)
        self._code_page = encoding or encodings.code_page_of(opening)
        self._chunks = self._decoded(opening)
        self._opening = next(self._chunks)
        self.head = _clean(self._opening)
        self.refusal = kinds.refusal_of(opening, self._media_type)
        """If it is a kind of file that cannot be read, what it is and what to do instead."""

    @property
    def code_page(self) -> str | None:
        """What the text read so far was taken to be in, if it was neither Unicode nor ASCII."""
        return None if not self.encoding or encodings.is_unicode(self.encoding) else self.encoding

    @property
    def encoding_notice(self) -> Notice | None:
        """What to tell the user, if a code page was needed for the text read so far."""
        if not self.code_page:
            return None
        return Notice(
            self.at(),
            f"This is not Unicode, so it was read as {self.code_page}."
            " If names look wrong, give its code page with --encoding.",
        )

    def at(self, line: int | None = None, board: str | None = None) -> Place:
        return Place(self.name, line, board)

    def blocks(self) -> Iterator[str]:
        """The text, in runs of whole lines. Raises `LimitError` at a line that is too long."""
        count, unfinished = 0, ""
        for chunk in chain([self._opening], self._chunks):
            finished, newline, rest = chunk.rpartition("\n")
            if newline:
                yield _clean(unfinished + finished + newline)
                count, unfinished = count + chunk.count("\n"), ""
            unfinished += rest
            if len(unfinished) > limits.LINE_CHARACTERS:
                raise LimitError(
                    f"Line {count + 1} is past the limit of {limits.LINE_CHARACTERS:,} characters."
                )
        if unfinished:
            yield _clean(unfinished + "\n")

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line's number and text."""
        count = 0
        for block in self.blocks():
            if block.isspace():  # one blank line says as much as a million
                yield count + 1, ""
            else:
                yield from enumerate(block[:-1].split("\n"), count + 1)
            count += block.count("\n")

    def _decoded(self, opening: bytes) -> Iterator[str]:
        newlines = io.IncrementalNewlineDecoder(None, translate=True)
        chunks = self._settling(opening)
        for chunk in chunks:
            if self.encoding:
                codec = encodings.codec_of(self.encoding)
                errors = "surrogateescape" if codec == "cp1252" else "replace"
                for text in codecs.iterdecode(chain([chunk], chunks), codec, errors):
                    yield newlines.decode(text.translate(_UNDEFINED) if codec == "cp1252" else text)
            else:
                yield newlines.decode(chunk.decode("ascii"))
        yield newlines.decode("", final=True)

    def _settling(self, chunk: bytes) -> Iterator[bytes]:
        """The bytes. ASCII reads alike in every encoding, so the choice waits for anything else."""
        while chunk:
            if not self.encoding and not (chunk.isascii() and b"\0" not in chunk):
                chunk += self._stream.read(_SAMPLE)
                unicode, self._media_type = encodings.examine(chunk)
                self.encoding = unicode or (None if chunk.isascii() else self._code_page)
            yield from (chunk[at : at + _CHUNK] for at in range(0, len(chunk), _CHUNK))
            chunk = self._stream.read(_CHUNK)


def _clean(text: str) -> str:
    if text.isascii() and "\x1a" not in text:
        return text
    return _INVISIBLE.sub("", text).replace("\xa0", " ")
