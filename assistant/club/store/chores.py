"""Work that outlasts a transaction: chores for whoever opens the club next, and leases."""

from __future__ import annotations

import time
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


# A lease that ends too far ahead was taken before the clock was put back.
_TAKE = """
    insert into leases values (:work, :holder, :now + :seconds)
    on conflict do update set holder = :holder, expires = :now + :seconds
    where holder = :holder or expires not between :now and :now + 2 * :seconds
"""


def take(db: Database, work: str, holder: str, seconds: float) -> bool:
    """Take or renew a lease. False if somebody else holds it."""
    terms = {"work": work, "holder": holder, "now": time.time(), "seconds": seconds}
    return bool(db.conn.execute(_TAKE, terms).rowcount)


def release(db: Database, work: str, holder: str) -> None:
    db.conn.execute("delete from leases where work = ? and holder = ?", [work, holder])
