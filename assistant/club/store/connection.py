"""Reading and writing a club's file while others do."""

from __future__ import annotations

import contextlib
import json
import os
import sqlite3
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TypeAlias

from sqlite_utils import Database

from assistant.club.store import checksums

ClubFile: TypeAlias = Database
"""An open club, for code outside the store to pass along."""

LOG_BYTES = 4 * 2**20
"""Past this, the write-ahead log is moved into the file."""


@contextlib.contextmanager
def writing(db: Database) -> Iterator[None]:
    """A transaction that takes the write lock at once. Keep it short: others wait for it."""
    with locked(db):
        checksums.check_notes(db)
        yield
        checksums.seal_notes(db)
    log = Path(f"{file_of(db)}-wal")
    if log.exists() and log.stat().st_size > LOG_BYTES:
        _checkpoint(db)


@contextlib.contextmanager
def reading(db: Database) -> Iterator[None]:
    """One snapshot for several queries, though another program is writing."""
    with db.atomic():
        yield


@contextlib.contextmanager
def tentatively(db: Database) -> Iterator[None]:
    """A part of a transaction, which an error undoes while the rest stands."""
    with db.atomic():
        yield


def empty_log(db: Database, patience: float) -> bool:
    """False if, after so many seconds, another program is still reading the old pages in it."""
    _checkpoint(db)
    [(usual,)] = db.execute("pragma busy_timeout")
    db.execute(f"pragma busy_timeout = {round(1000 * patience)}")
    [(busy, _, _)] = db.execute("pragma wal_checkpoint(truncate)")
    db.execute(f"pragma busy_timeout = {usual}")
    return not busy


def cache_indexes(db: Database) -> None:
    """For long work. A report is quicker without, since fresh memory costs more than rereading."""
    db.execute("pragma cache_size = -65536")  # KiB


def listed(numbers: Iterable[int]) -> str:
    """One parameter for `in (select value from json_each(?))`, however many there are."""
    return json.dumps(list(numbers))


@contextlib.contextmanager
def locked(db: Database) -> Iterator[None]:
    """A bare transaction with the write lock, for a file that is not ready for `writing`."""
    db.conn.execute("begin immediate")
    with db.conn:
        yield


def _checkpoint(db: Database) -> None:
    """Move the log into the file, while nobody can write.

    Before SQLite 3.51.3, a commit that restarts the log just as another connection begins a
    checkpoint can corrupt the file. Its own checkpoints take no write lock, so they are off.
    """
    with locked(db), contextlib.closing(sqlite3.connect(file_of(db))) as other:
        other.execute("pragma wal_checkpoint(passive)")


def file_of(db: Database) -> str:
    """As SQLite has it: with links followed, and whether or not the name is valid Unicode."""
    [(name,)] = db.execute("select cast(file as blob) from pragma_database_list where seq = 0")
    return os.fsdecode(name)
