"""Who looked at or changed what."""

from __future__ import annotations

import contextlib
from collections.abc import Sequence
from typing import TypeAlias

from sqlite_utils import Database

from assistant.club.store import players
from assistant.errors import KibitzError

Row: TypeAlias = tuple[int, int, int, str, tuple[str | None, ...]]
"""Number, time, member, deed and names. A name that the club no longer holds is `None`."""


def add(db: Database, now: int, member: int, deed: str, names: Sequence[str], report: bool) -> None:
    entry = db.execute(
        "insert into server_log (at, member, deed, unreported) values (?, ?, ?, ?)",
        [now, member, deed, report],
    ).lastrowid
    for place, name in enumerate(names):
        player = None
        with contextlib.suppress(KibitzError):
            player = players.find(db, name)
        db.execute("insert into server_log_names values (?, ?, ?)", [entry, place, player])


def latest(db: Database, most: int, skipping: int) -> list[Row]:
    return _rows(db, "order by id desc limit ? offset ?", [most, skipping])


def unreported(db: Database) -> list[Row]:
    return _rows(db, "where unreported order by id", [])


def mark_reported(db: Database, up_to: int) -> None:
    db.execute("update server_log set unreported = 0 where id <= ?", [up_to])


def forget_before(db: Database, time: int) -> None:
    db.execute("delete from server_log where at < ?", [time])


def _rows(db: Database, which: str, values: list[int]) -> list[Row]:
    rows = db.execute(f"select id, at, member, deed from server_log {which}", values).fetchall()
    return [(entry, at, member, deed, _names(db, entry)) for entry, at, member, deed in rows]


def _names(db: Database, entry: int) -> tuple[str | None, ...]:
    rows = db.execute(
        "select name from server_log_names left join players on players.id = player"
        " where entry = ? order by place",
        [entry],
    )
    return tuple(name for (name,) in rows)
