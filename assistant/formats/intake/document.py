"""A stream of bytes as numbered lines, whatever its encoding and line ends."""

from __future__ import annotations

import codecs
import io
import re
from collections.abc import Iterator
from typing import IO

from assistant.errors import LimitError
from assistant.formats import limits
from assistant.formats.remarks import Notice, Place

_CHUNK = 64 * 1024
_MARKS = (  # UTF-32's little-endian mark begins with UTF-16's, so it comes first
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_DECLARED = re.compile(
    rb"""(?:charset|encoding)=["']?(?:windows-|cp)?(125[0-8]|iso-8859-(?:[2-9]|1[35])\b|koi8-r)""",
    re.IGNORECASE,
)
_UNDECODED = re.compile("[\udc80-\udcff]")
# Byte-order marks turn up inside files that were joined, and DOS ends a file with Ctrl-Z.
_INVISIBLE = re.compile("[\ufeff\u200b\x1a]")


class Document:
    """One text, to be read once. `head` is its opening, by which its format is recognised.

    `named` is false for a file that was only found in a folder or an archive.
    """

    def __init__(
        self, name: str, stream: IO[bytes], *, named: bool = True, encoding: str | None = None
    ) -> None:
        self.name = name
        self.named = named
        self.code_page: str | None = None
        """What the text read so far was taken to be in, if it was neither Unicode nor ASCII."""
        self._stream = stream
        self._chosen = encoding
        opening = stream.read(_CHUNK)
        encoding = _encoding_of(opening)
        errors = "surrogateescape" if encoding == "utf-8" else "replace"
        decoder = codecs.getincrementaldecoder(encoding)(errors)
        self._decoder = io.IncrementalNewlineDecoder(decoder, translate=True)
        self._code_page = self._chosen or _code_page_of(opening)
        self._opening = self._decoder.decode(opening)
        self.head = self._clean(self._opening)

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
        for chunk in self._chunks():
            finished, newline, rest = chunk.rpartition("\n")
            if newline:
                yield self._clean(unfinished + finished + newline)
                count, unfinished = count + chunk.count("\n"), ""
            unfinished += rest
            if len(unfinished) > limits.LINE_CHARACTERS:
                raise LimitError(
                    f"Line {count + 1} is past the limit of {limits.LINE_CHARACTERS:,} characters."
                )
        if unfinished:
            yield self._clean(unfinished + "\n")

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line's number and text."""
        count = 0
        for block in self.blocks():
            if block.isspace():  # one blank line says as much as a million
                yield count + 1, ""
            else:
                yield from enumerate(block[:-1].split("\n"), count + 1)
            count += block.count("\n")

    def _chunks(self) -> Iterator[str]:
        yield self._opening
        while chunk := self._stream.read(_CHUNK):
            yield self._decoder.decode(chunk)
        yield self._decoder.decode(b"", final=True)

    def _clean(self, text: str) -> str:
        if text.isascii() and "\x1a" not in text:
            return text
        lines = _INVISIBLE.sub("", text).split("\n")
        return "\n".join(map(self._mend, lines)).replace("\xa0", " ")

    def _mend(self, line: str) -> str:
        """Line by line, because archives are often joined from files of several encodings."""
        if not _UNDECODED.search(line):
            return line
        self.code_page = self._code_page
        return line.encode("utf-8", "surrogateescape").decode(self._code_page, "replace")


def _encoding_of(opening: bytes) -> str:
    for mark, encoding in _MARKS:
        if opening.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows as a zero in most odd bytes, or in most even ones.
    even, odd = opening[:64:2].count(0), opening[1:64:2].count(0)
    if abs(even - odd) > len(opening[:64]) // 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def _code_page_of(opening: bytes) -> str:
    """For what is not UTF-8. Files that declare Latin-1 are nearly always Windows-1252."""
    declared = _DECLARED.search(opening, 0, 1024)
    name = declared[1].decode() if declared else "1252"
    return f"cp{name}" if name.isdigit() else name
