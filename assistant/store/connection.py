"""Opening a club file safely, and writing to it while others do."""

from __future__ import annotations

import contextlib
import json
import sqlite3
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import TypeAlias

from sqlite_utils import Database

from assistant.errors import ClubFileError
from assistant.files import private_draft
from assistant.store import admission
from assistant.store.schema import migrations

ClubFile: TypeAlias = Database
"""An open club, for code outside the store to pass along."""

_PRAGMAS = (
    "synchronous = normal",
    "foreign_keys = on",
    "secure_delete = on",
)
_DAMAGED = "it is damaged. Go back to a backup, and import the later boards again"
_CAUSES = {
    sqlite3.SQLITE_BUSY: "another program is keeping it busy. Try again when that has finished",
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_FULL: "the disk is full. Make room, and try again",
    sqlite3.SQLITE_IOERR: "the disk is full or failing. Make room, and try again",
    sqlite3.SQLITE_READONLY: "it or its folder is read-only",
}


@contextlib.contextmanager
def open_club(path: Path, *, create: bool = False) -> Iterator[Database]:
    """The club at `path`, migrated to this release.

    Raises `ClubFileError` for any database failure within. A file that is not ours, or that a newer
    release wrote, is refused untouched.
    """
    try:
        connection = admission.connect(path, create=create)
    except (OSError, sqlite3.Error) as error:
        raise _unusable(path, error) from error
    try:
        with Database(connection, execute_plugins=False) as db:
            applied = {migration.name for migration in migrations.applied(db)}
            if applied - _known_migrations():
                raise ClubFileError(f"{path} was written by a newer Kibitz: upgrade to open it.")
            admission.claim(connection)
            for pragma in _PRAGMAS:
                db.execute(f"pragma {pragma}")
            connection.create_function("casefold", 1, lambda text: text and text.casefold())
            if applied != _known_migrations():
                with writing(db):
                    migrations.apply(db)
            yield db
    except (sqlite3.Error, UnicodeDecodeError, json.JSONDecodeError) as error:
        raise _unusable(path, error) from error


@contextlib.contextmanager
def writing(db: Database) -> Iterator[None]:
    """A transaction that takes the write lock at once. Keep it short: others wait for it."""
    db.conn.execute("begin immediate")
    with db.conn:
        yield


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


def cache_indexes(db: Database) -> None:
    """For long work. A report is quicker without, since fresh memory costs more than rereading."""
    db.execute("pragma cache_size = -65536")  # KiB


def listed(numbers: Iterable[int]) -> str:
    """One parameter for `in (select value from json_each(?))`, however many there are."""
    return json.dumps(list(numbers))


def back_up(db: Database, path: Path) -> None:
    # A log that an earlier file of this name left behind would be replayed over the copy.
    for taken in (path, Path(f"{path}-wal")):
        if taken.exists():
            raise ClubFileError(f"{taken} already exists: give the backup a new name.")
    with private_draft(path) as draft:
        try:
            db.execute("vacuum into ?", [str(draft.absolute())])
        except sqlite3.OperationalError as error:
            raise ClubFileError(f"{path} cannot be written: {_cause(error)}.") from error


@cache
def _known_migrations() -> frozenset[str]:
    with Database(memory=True, execute_plugins=False) as blank:
        return frozenset(migration.name for migration in migrations.pending(blank))


def _unusable(path: Path, error: OSError | sqlite3.Error | ValueError) -> ClubFileError:
    return ClubFileError(f"The club file {path} cannot be used: {_cause(error)}.")


def _cause(error: OSError | sqlite3.Error | ValueError) -> str:
    if isinstance(error, OSError):
        return error.strerror or str(error)
    # Python's own complaint quotes the garbled text, which may name a player.
    if isinstance(error, ValueError) or str(error).startswith("Could not decode"):
        return _DAMAGED
    return _CAUSES.get(admission.kind_of(error), str(error))
