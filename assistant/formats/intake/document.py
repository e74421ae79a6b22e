"""A stream of bytes as numbered lines, whatever its encoding and line ends."""

from __future__ import annotations

import codecs
import io
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import chain
from typing import IO

from assistant.errors import LimitError, UnreadableError
from assistant.formats import limits
from assistant.formats.remarks import Notice, Place, quote

_DEFAULT = "Windows-1252"
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-32")
_UNMARKED = ("utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
_SURE = 0.8  # chardet's least confidence in what the bytes' structure proves
_DECLARATION = re.compile(rb"""(?:charset|encoding)=["']?([\w-]{3,20})""", re.IGNORECASE)
# What Windows saves under these names is a wider code page, and browsers read it so too.
_WIDER = {
    "ascii": "cp1252",
    "iso8859-1": "cp1252",
    "iso8859-9": "cp1254",
    "shift_jis": "cp932",
    "gb2312": "gbk",
    "euc_kr": "cp949",
}

# Files that people bring in good faith and Kibitz cannot read: what each is, and the way out.
_RECORDS = "Ask for the PBN, LIN or USEBIO file that it was made from"
_WORKBOOK = "This is a workbook: save it as CSV first."
_DOCUMENT = "This is a word processor's document or a slide show: save it as plain text first."
_IWORK = "This is a Numbers, Pages or Keynote file: export it as CSV or plain text first."
_BRIDGEMATE = (
    "This is an Access database, such as a Bridgemate's .bws: have your scoring program export"
    " the session as USEBIO XML or PBN."
)
_PDF = f"This is a PDF, which Kibitz cannot read. {_RECORDS}, or type the cards."
_UNPACK = "This is a {} archive: unpack it first, or pack it as a zip."

# What chardet does not know, or is not asked about because it can be plain ASCII.
_BY_OPENING = {
    b"\0\1\0\0Standard Jet DB": _BRIDGEMATE,
    b"\0\1\0\0Standard ACE DB": _BRIDGEMATE,
    b"\xd0\xcf\x11\xe0": "This is a workbook or a document of Office, old or with a password:"
    " save it as CSV or plain text first.",
    b"%PDF-": _PDF,
    b"{\\rtf": _DOCUMENT,
}
_BY_MEDIA_TYPE = {
    "image/": f"This is a picture, which Kibitz cannot read. {_RECORDS}, or type the cards.",
    "audio/": "This is a sound recording, and no record of play.",
    "video/": "This is a video, and no record of play.",
    "application/x-7z": _UNPACK.format("7z"),
    "application/vnd.rar": _UNPACK.format("RAR"),
    "application/zstd": _UNPACK.format("Zstandard"),
    "application/x-sqlite3": "This is an SQLite database, such as a club's file: open a club with"
    " --db, or with K in the app.",
}
_BY_MEMBER = {
    "xl/workbook.xml": _WORKBOOK,
    "xl/workbook.bin": _WORKBOOK,
    "word/document.xml": _DOCUMENT,
    "ppt/presentation.xml": _DOCUMENT,
    "META-INF/manifest.xml": "This is an OpenDocument workbook or text: save it as CSV or plain"
    " text first.",
    "Index/Document.iwa": _IWORK,
}

UNREADABLE = "\ufffd"
"""Stands for bytes that do not fit the encoding. It could make two names one."""

_CHUNK = 64 * 1024
_SAMPLE = 4 * _CHUNK
# Byte-order marks turn up inside files that were joined, and DOS ends a file with Ctrl-Z.
_INVISIBLE = re.compile("[\ufeff\u200b\x1a]")
# Windows-1252 leaves five bytes undefined. They stay apart as control codes, as in a browser.
_UNDEFINED = {0xDC00 + byte: byte for byte in b"\x81\x8d\x8f\x90\x9d"}


def _examine(sample: bytes) -> tuple[str | None, str | None]:
    """Which of Unicode's encodings the bytes are in, if any, and their media type.

    Code pages are never among the candidates, since short names cannot tell them apart.
    """
    import chardet  # takes a tenth of a second, which plain ASCII never has to wait for

    # Offered freely, UTF-16 without a mark is seen in dealing files and in Japanese names.
    candidates = _UNICODE + _UNMARKED if b"\0" in sample[:16] else _UNICODE
    found = chardet.detect(
        sample,
        max_bytes=len(sample),
        include_encodings=candidates,
        no_match_encoding=None,
        compat_names=False,
    )
    return found["encoding"] if found["confidence"] >= _SURE else None, found["mime_type"]


def _code_page_of(opening: bytes) -> str:
    """The one that a file declares, or else Windows-1252.

    A file that declares Unicode and is not has been saved again by an editor.
    """
    if opening.startswith(codecs.BOM_UTF8):  # an editor would have dropped this, so it is damage
        return "UTF-8"
    if declared := _DECLARATION.search(opening, 0, 1024):
        with suppress(UnreadableError):
            check_encoding(name := declared[1].decode())
            if not _is_unicode(name) and _codec_of(name) != "cp1252":
                return name
    return _DEFAULT


def _codec_of(encoding: str) -> str:
    name = codecs.lookup(encoding).name
    return _WIDER.get(name, name)


def _is_unicode(encoding: str) -> bool:
    return _codec_of(encoding).startswith("utf")


def check_encoding(name: str) -> None:
    """Raises `UnreadableError` unless text files are saved in an encoding of this name."""
    with suppress(LookupError, ValueError):
        codec = _codec_of(name)
        if codec in _UNICODE + _UNMARKED or _keeps_ascii(codec):
            return
    raise UnreadableError(
        f"{quote(name)} is not an encoding of text. Some that are: cp1250 (Central Europe),"
        " cp1251 (Cyrillic), cp1254 (Turkish), shift_jis (Japanese) and gbk (Chinese)."
    )


def _keeps_ascii(codec: str) -> bool:
    """The likes of idna, unicode_escape and iso2022_jp give some ASCII another meaning."""
    text = '[Deal "N:A..\\u0041"] \x1b$B ~{ +A\n'
    return text.encode(codec) == text.encode() and text.encode().decode(codec) == text


def _refusal_of(opening: bytes, media_type: str | None) -> str | None:
    for start, reason in _BY_OPENING.items():
        if opening.startswith(start):
            return reason
    kinds = (why for kind, why in _BY_MEDIA_TYPE.items() if (media_type or "").startswith(kind))
    return next(kinds, None)


def refusal_of_zip(members: Collection[str]) -> str | None:
    """Office programs save their files as zips."""
    return next((reason for name, reason in _BY_MEMBER.items() if name in members), None)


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
        self._code_page = encoding or _code_page_of(opening)
        self._chunks = self._decoded(opening)
        self._opening = next(self._chunks)
        self.head = _clean(self._opening)
        self.refusal = _refusal_of(opening, self._media_type)
        """If it is a kind of file that cannot be read, what it is and what to do instead."""

    @property
    def code_page(self) -> str | None:
        """What the text read so far was taken to be in, if it was neither Unicode nor ASCII."""
        return None if not self.encoding or _is_unicode(self.encoding) else self.encoding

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
                codec = _codec_of(self.encoding)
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
                unicode, self._media_type = _examine(chunk)
                self.encoding = unicode or (None if chunk.isascii() else self._code_page)
            yield from (chunk[at : at + _CHUNK] for at in range(0, len(chunk), _CHUNK))
            chunk = self._stream.read(_CHUNK)


def _clean(text: str) -> str:
    if text.isascii() and "\x1a" not in text:
        return text
    return _INVISIBLE.sub("", text).replace("\xa0", " ")
