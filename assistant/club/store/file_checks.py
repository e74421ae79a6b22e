"""Making sure that a file is a club's, or making it one, while other programs do the same.

Never `open` a club file outside SQLite: on POSIX, closing it drops every lock that this process
holds on it.
"""

from __future__ import annotations

import contextlib
import os
import sqlite3
import threading
import time
from pathlib import Path
from urllib.parse import quote

from assistant.club.store.schema import APPLICATION_ID
from assistant.errors import ClubFileError

_BUSY_SECONDS = 60

_creating = threading.Lock()


def connect(path: Path, *, create: bool) -> sqlite3.Connection:
    """To a club's file, or to an empty one, which from now on only its owner can read."""
    with _creating:
        if not path.exists():
            if not create:
                raise ClubFileError(f"There is no club at {path} yet: import some boards first.")
            path.parent.mkdir(0o700, parents=True, exist_ok=True)
            path.touch(0o600)
    whole_path = path.absolute()  # or it might be one of SQLite's own names, such as ":memory:"
    blank = not path.stat().st_size
    if not (path.is_file() and (blank or _bears_our_mark(whole_path))):
        raise ClubFileError(f"{path} is not a Kibitz club file.")
    # Even reading would leave SQLite's side files, read-only too, to block later writing.
    if not os.access(path, os.W_OK):
        raise ClubFileError(f"The club file {path} is read-only. Copy it, or allow writing to it.")
    if blank:
        with contextlib.suppress(PermissionError):  # some disks, such as FAT, have no owners
            path.chmod(0o600)
    return sqlite3.connect(whole_path, timeout=_BUSY_SECONDS, isolation_level=None)


def claim(connection: sqlite3.Connection) -> None:
    """Mark the file as ours, and give it a write-ahead log, so that no reader waits for a writer.

    In that order, or the mark would be in the log and not in the file's own header.
    """
    if connection.execute("pragma application_id").fetchall() == [(0,)]:
        connection.execute(f"pragma application_id = {APPLICATION_ID}")
    deadline = time.monotonic() + _BUSY_SECONDS
    while True:
        try:
            connection.execute("pragma journal_mode = wal")
        except sqlite3.OperationalError as error:
            # SQLite does not wait for this lock, as it does for the others.
            if kind_of(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
        else:
            return


def kind_of(error: sqlite3.Error) -> int:
    """SQLite's primary result code."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def _bears_our_mark(path: Path) -> bool:
    """Reads only the header. An ordinary connection would replay another program's journal."""
    address = f"file:{quote(os.fsencode(path), safe='')}?mode=ro&immutable=1"
    with contextlib.closing(sqlite3.connect(address, uri=True)) as peek:
        try:
            # Else a file that is shorter than its header says, as during a write, is an error.
            peek.execute("pragma writable_schema = on")
            [(application,)] = peek.execute("pragma application_id")
        except sqlite3.DatabaseError as error:
            if kind_of(error) == sqlite3.SQLITE_NOTADB:
                return False
            raise
    return bool(application == APPLICATION_ID)
