"""Files that hold suspicion or personal data, and so are for their owner's eyes alone."""

from __future__ import annotations

import contextlib
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

from assistant.errors import KibitzError


@contextlib.contextmanager
def private_draft(path: Path) -> Iterator[Path]:
    """An empty file that only its owner can read. It takes the place of `path` once it is whole."""
    try:
        handle, name = tempfile.mkstemp(".partial", ".kibitz-", path.parent)
        os.close(handle)
        draft = Path(name)
        try:
            yield draft
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise KibitzError(f"{path} cannot be written: {error.strerror}.") from error


def write_private(path: Path, text: str) -> None:
    with private_draft(path) as draft:
        draft.write_text(text, encoding="utf-8")
