"""Which encoding a text is in: one of Unicode's, or else the one code page that is allowed."""

from __future__ import annotations

import codecs
import re
from contextlib import suppress
from typing import NamedTuple

from assistant.errors import UnreadableError
from assistant.formats.remarks import quote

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


class Verdict(NamedTuple):
    unicode: str | None
    """`None` if the bytes are in none of Unicode's encodings."""
    media_type: str | None


def examine(sample: bytes) -> Verdict:
    """Code pages are never among the candidates, since short names cannot tell them apart."""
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
    return Verdict(found["encoding"] if found["confidence"] >= _SURE else None, found["mime_type"])


def code_page_of(opening: bytes) -> str:
    """The one that a file declares, or else Windows-1252.

    A file that declares Unicode and is not has been saved again by an editor.
    """
    if opening.startswith(codecs.BOM_UTF8):  # an editor would have dropped this, so it is damage
        return "UTF-8"
    if declared := _DECLARATION.search(opening, 0, 1024):
        with suppress(UnreadableError):
            check_encoding(name := declared[1].decode())
            if not is_unicode(name) and codec_of(name) != "cp1252":
                return name
    return _DEFAULT


def codec_of(encoding: str) -> str:
    name = codecs.lookup(encoding).name
    return _WIDER.get(name, name)


def is_unicode(encoding: str) -> bool:
    return codec_of(encoding).startswith("utf")


def check_encoding(name: str) -> None:
    """Raises `UnreadableError` unless text files are saved in an encoding of this name."""
    with suppress(LookupError, ValueError):
        codec = codec_of(name)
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
