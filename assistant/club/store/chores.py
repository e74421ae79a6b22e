"""Work that outlasts a transaction. Whoever next opens the club finishes it."""

from __future__ import annotations

from enum import StrEnum

from sqlite_utils import Database


class Chore(StrEnum):
    REREAD = "reread"
    """Work out again all that comes from the bodies."""
    EMPTY_LOG = "empty log"
    """The write-ahead log still holds an erased name."""


def pending(db: Database) -> set[Chore]:
    return {Chore(name) for (name,) in db.execute("select name from chores")}


def add(db: Database, chore: Chore) -> None:
    db.execute("insert or ignore into chores values (?)", [str(chore)])


def finish(db: Database, chore: Chore) -> None:
    db.execute("delete from chores where name = ?", [str(chore)])
