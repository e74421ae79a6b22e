"""Files that people bring in good faith and Kibitz cannot read: what each is, and the way out."""

from __future__ import annotations

from collections.abc import Collection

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


def refusal_of(opening: bytes, media_type: str | None) -> str | None:
    for start, reason in _BY_OPENING.items():
        if opening.startswith(start):
            return reason
    kinds = (why for kind, why in _BY_MEDIA_TYPE.items() if (media_type or "").startswith(kind))
    return next(kinds, None)


def refusal_of_zip(members: Collection[str]) -> str | None:
    """Office programs save their files as zips."""
    return next((reason for name, reason in _BY_MEMBER.items() if name in members), None)
