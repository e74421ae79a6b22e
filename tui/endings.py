"""A file's ending must not promise another kind of file than the one that is written."""

from __future__ import annotations

from pathlib import Path

from assistant import KibitzError

# An ending that is not here, such as .out or .2026, promises nothing.
_PROMISING = frozenset(
    {
        *("pbn", "lin", "rbn", "dup", "dlm", "bri", "dge", "bws"),
        *("txt", "md", "csv", "tsv", "json", "jsonl", "xml", "htm", "html", "db", "sqlite"),
        *("pdf", "ps", "eps", "rtf", "doc", "docx", "odt", "pages", "ppt", "pptx", "epub", "eml"),
        *("xls", "xlsx", "ods", "numbers"),
        *("png", "jpg", "jpeg", "gif", "bmp", "tif", "tiff", "webp", "heic", "avif", "svg"),
        *("zip", "tar", "gz", "tgz", "xz", "bz2", "zst", "7z", "rar"),
    }
)

TEXT = ("txt", "md")
HTML = ("html", "htm")
JSON = ("json", "txt")
JSON_LINES = ("jsonl", "json", "txt")
CLUB = ("db", "sqlite")


def ending_of(path: Path | None) -> str:
    return path.suffix[1:].lower() if path else ""


def check_ending(path: Path | None, *endings: str) -> None:
    """Raises `KibitzError` if `path` ends like a known kind of file that is none of `endings`."""
    ending = ending_of(path)
    if path and ending in _PROMISING and ending not in endings:
        fitting = " or ".join(f".{each}" for each in endings[:2])
        raise KibitzError(f"{path.name} would not be a .{ending} file. End its name in {fitting}.")
