"""Opening a club file safely, and writing to it while others do."""

from __future__ import annotations

import contextlib
import json
import sqlite3
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TypeAlias

from sqlite_utils import Database

from assistant.errors import ClubFileError
from assistant.files import private_draft
from assistant.store.schema import APPLICATION_ID, migrations

ClubFile: TypeAlias = Database
"""An open club, for code outside the store to pass along."""

_BUSY_SECONDS = 60
_PRAGMAS = (
    "journal_mode = wal",
    "synchronous = normal",
    "foreign_keys = on",
    "secure_delete = on",
    "cache_size = -65536",  # KiB
)


@contextlib.contextmanager
def open_club(path: Path, *, create: bool = False) -> Iterator[Database]:
    """The club at `path`, migrated to this release.

    Raises `ClubFileError` for any database failure within. A file that is not ours, or that a newer
    release wrote, is refused untouched.
    """
    try:
        if not path.exists():
            if not create:
                raise ClubFileError(f"There is no club at {path} yet: import some boards first.")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(mode=0o600)
        connection = sqlite3.connect(path, timeout=_BUSY_SECONDS, isolation_level=None)
    except (OSError, sqlite3.Error) as error:
        raise _failure(path, error) from error
    try:
        with Database(connection, execute_plugins=False) as db:
            _check_ours(db, path)
            for pragma in _PRAGMAS:
                db.execute(f"pragma {pragma}")
            connection.create_function("casefold", 1, lambda text: text and text.casefold())
            if migrations.pending(db):
                with writing(db):
                    migrations.apply(db)
            yield db
    except sqlite3.Error as error:
        raise _failure(path, error) from error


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


def listed(numbers: Iterable[int]) -> str:
    """One parameter for `in (select value from json_each(?))`, however many there are."""
    return json.dumps(list(numbers))


def back_up(db: Database, path: Path) -> None:
    if path.exists():
        raise ClubFileError(f"{path} already exists: give the backup a new name.")
    with private_draft(path) as draft:
        db.execute("vacuum into ?", [str(draft)])


def _check_ours(db: Database, path: Path) -> None:
    application, tables = db.execute(
        "select application_id, (select count(*) from sqlite_master) from pragma_application_id"
    ).fetchone()
    if application != APPLICATION_ID and (application or tables):
        raise ClubFileError(f"{path} is not a Kibitz club file.")
    known = {migration.name for migration in migrations.pending(Database(memory=True))}
    if any(migration.name not in known for migration in migrations.applied(db)):
        raise ClubFileError(f"{path} was written by a newer Kibitz: upgrade to open it.")


def _failure(path: Path, error: OSError | sqlite3.Error) -> ClubFileError:
    if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_NOTADB:
        return ClubFileError(f"{path} is not a Kibitz club file.")
    cause = error.strerror if isinstance(error, OSError) else error
    return ClubFileError(f"The club file {path} cannot be used: {cause}.")
