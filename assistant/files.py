"""Files that hold suspicion or personal data, and so are for their owner's eyes alone."""

from __future__ import annotations

import contextlib
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

from assistant.errors import KibitzError

_SQLITE = b"SQLite format 3\0"


def replaceable(path: Path) -> Path:
    """The file that an output of this name would replace, which is never a club or a device."""
    if path.is_file():
        with path.open("rb") as file:
            if file.read(len(_SQLITE)) == _SQLITE:
                raise KibitzError(
                    f"{path} is a club's file or another database: choose a new name."
                )
    elif path.exists():
        raise KibitzError(f"{path} cannot be written: it is not an ordinary file.")
    return Path(os.path.realpath(path))


@contextlib.contextmanager
def private_draft(path: Path) -> Iterator[Path]:
    """An empty file that only its owner can read. It takes the place of `path` once it is whole."""
    try:
        target = replaceable(path)
        handle, name = tempfile.mkstemp(".partial", ".kibitz-", target.parent)
        os.close(handle)
        draft = Path(name)
        try:
            yield draft
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise KibitzError(f"{path} cannot be written: {error.strerror}.") from error


def write_private(path: Path, text: str) -> None:
    with private_draft(path) as draft:
        draft.write_text(text, encoding="utf-8")
