"""What a person at their own terminal means by some text: a file of theirs, or a deal."""

from __future__ import annotations

import os
import re
from pathlib import Path

from assistant import Source

SAMPLE = Path(__file__).with_name("sample.pbn")
"""Made-up boards, so that the app never opens empty."""

# A hand can end in ".KQ3", so a missing file is told by its ending or by how its path starts.
_FILE_NAME = re.compile(
    r"[^|\n]*\.(pbn|lin|rbn|dup|dlm|bri|xml|csv|html?|txt|jsonl?|zip|gz|xz)|(\.{0,2}|~)/[^|\n]*|\w:\\.*",
    re.IGNORECASE,
)


def source_of(text: str) -> Source:
    """A path if `text` names a file, present or not; otherwise the text itself."""
    # Terminals quote a file that is dropped on them.
    for name in (text, text.strip().strip("'\"")):
        path = os.path.expanduser(name)  # noqa: PTH111 (pathlib raises for odd text)
        if os.path.exists(path):  # noqa: PTH110
            return Path(path)
    return Path(path) if _FILE_NAME.fullmatch(name) and not is_link(name) else text


def is_link(text: str) -> bool:
    return bool(re.match(r"https?://|www\.|\S+\?\w+=", text))
