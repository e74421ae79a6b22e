"""Writing a file whole or not at all. One that holds suspicion is for its owner's eyes alone."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path

from assistant.errors import KibitzError

_SQLITE = b"SQLite format 3\0"
_unfinished: set[Path] = set()


def data_folder() -> Path:
    """Where clubs are kept unless told otherwise. `KIBITZ_HOME` moves it."""
    import platformdirs  # most commands have no use for it, and need not wait

    return Path(os.environ.get("KIBITZ_HOME") or platformdirs.user_data_path("kibitz", False))


@contextlib.contextmanager
def draft(path: Path, *, mode: int = 0o666) -> Iterator[Path]:
    """An empty file, which takes the place of `path` once it is whole.

    Raises `KibitzError` if it cannot, or if `path` is a club or a device.
    """
    try:
        target = _replaceable(path)
        partial = target.with_name(f".kibitz-{os.urandom(6).hex()}.partial")
        _unfinished.add(partial)
        try:
            partial.touch(mode, exist_ok=False)
            yield partial
            with partial.open("r+b") as written:
                os.fsync(written.fileno())
            partial.replace(target)
        finally:
            _discard(partial)
    except OSError as error:
        raise KibitzError(f"{path} cannot be written: {error.strerror}.") from error


def private_draft(path: Path) -> contextlib.AbstractContextManager[Path]:
    """A `draft` that only its owner can read. On Windows, its folder decides who can."""
    return draft(path, mode=0o600)


def write_private(path: Path, text: str) -> None:
    with private_draft(path) as partial:
        partial.write_text(text, encoding="utf-8", newline="")


def discard_drafts() -> None:
    """For a process that must end while its threads are still writing."""
    for partial in list(_unfinished):
        _discard(partial)


def is_open_database(path: Path) -> bool:
    """Whether SQLite is using this file. To open and close it would drop this process's locks."""
    name = os.path.realpath(path).removesuffix("-wal").removesuffix("-shm")
    return os.path.exists(f"{name}-shm")  # noqa: PTH110 (pathlib raises for a long name)


def _replaceable(path: Path) -> Path:
    if path.exists() and not path.is_file():
        raise KibitzError(f"{path} cannot be written: it is not an ordinary file.")
    if path.exists() and (is_open_database(path) or _is_database(path)):
        raise KibitzError(f"{path} is a club's file or another database: choose a new name.")
    return Path(os.path.realpath(path))


def _is_database(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(_SQLITE)) == _SQLITE


def _discard(partial: Path) -> None:
    with contextlib.suppress(OSError):
        partial.unlink()
    _unfinished.discard(partial)
