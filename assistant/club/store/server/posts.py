"""Each kind of scheduled post: when it is due, and how far its delivery has come."""

from __future__ import annotations

from typing import Any

from sqlite_utils import Database


def listed(db: Database) -> list[dict[str, Any]]:
    return list(db.query("select * from server_posts order by kind"))


def schedule(db: Database, kind: str, due: int | None) -> None:
    """Start afresh for this time, or with `None` stop such posts."""
    db.execute("delete from server_posts where kind = ?", [kind])
    if due is not None:
        db.execute(
            "insert into server_posts (kind, due, try_at) values (?, ?, ?)", [kind, due, due]
        )


def begin_sending(
    db: Database, kind: str, now: int, token: str | None, log_entry: int | None
) -> None:
    db.execute(
        "update server_posts set sending_since = coalesce(sending_since, ?),"
        " token = ?, log_entry = ? where kind = ?",
        [now, token, log_entry, kind],
    )


def put_off(db: Database, kind: str, until: int, failures: int, held: str | None) -> None:
    db.execute(
        "update server_posts set try_at = ?, failures = ?, held = ? where kind = ?",
        [until, failures, held, kind],
    )
