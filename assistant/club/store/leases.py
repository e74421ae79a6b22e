"""Turns at background work, for programs that share a club. A crashed one's turn runs out."""

from __future__ import annotations

import time

from sqlite_utils import Database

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
