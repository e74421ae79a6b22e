"""What a person at their own terminal means by some text: a file of theirs, or a deal."""

from __future__ import annotations

import os
import re
from pathlib import Path

from assistant import Encoded, Source, Upload

SAMPLE = Path(__file__).with_name("sample.pbn")
"""Made-up boards, so that the app never opens empty."""

# A hand can end in ".KQ3", so a missing file is told by its ending or by how its path starts.
# A hand with a void can start as a path does.
_FILE_NAME = r"""(?ix)
    [^|\n]*\.(pbn|lin|rbn|dup|dlm|bri|xml|csv|html?|txt|jsonl?|zip|tar|t?gz|xz|bz2)
    | [^|\n]*\.(dge|bws|xlsx?|ods|docx?|pdf|png|jpe?g|7z|rar|db)
    | (\.{0,2}|~|[a-z]:)[/\\](?![-/AKQJTx0-9\ ]{13,}$)[^|\n]*"""
# On Windows these are drives too, and a club's computer may well have an E: or an S:.
_SEAT = re.compile(r"[NESW]:", re.IGNORECASE)


def source_of(text: str) -> Source:
    """A path if `text` names a file, present or not; otherwise the text itself."""
    if _SEAT.fullmatch(text):
        return text
    # Terminals quote a file that is dropped on them.
    for name in (text, text.strip().strip("'\"")):
        path = os.path.expanduser(name)  # noqa: PTH111 (pathlib raises for odd text)
        if os.path.exists(path):  # noqa: PTH110
            return Path(path)
    return Path(path) if re.fullmatch(_FILE_NAME, name) and not is_link(name) else text


def encoded(source: Source, encoding: str | None) -> Source:
    """A file with its code page, if one is given. Typed text needs none."""
    return Encoded(source, encoding) if encoding and isinstance(source, Path | Upload) else source


def path_of(source: Source | None) -> Path | None:
    plain = source.source if isinstance(source, Encoded) else source
    return plain if isinstance(plain, Path) else None


def is_link(text: str) -> bool:
    return bool(re.match(r"https?://|www\.|\S+\?\w+=", text))
