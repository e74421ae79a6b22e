"""What each reader of digests was last told."""

from __future__ import annotations

import datetime
from typing import NamedTuple

from sqlite_utils import Database

from assistant.club.results.digests import Mark
from assistant.club.store.players import Subject, person_of
from assistant.collusion.reports import Level


class News(NamedTuple):
    imports: int
    """That were the first to bring one of the new boards."""
    new_boards: int
    boards: int
    last_copy: int
    erasures: int
    """Of flagged players, in the club's whole life."""


def last_mark(db: Database, reader: str) -> Mark | None:
    """With its levels under the persons that those players now are."""
    row = db.execute("select * from digest_marks where reader = ?", [reader]).fetchone()
    if not row:
        return None
    _, number, made_at, last_copy, erasures = row
    rows = db.execute(
        "select low, high, level from digest_levels where reader = ? order by level = 'review'",
        [reader],
    ).fetchall()
    levels = {
        Subject.of(*(person_of(db, each) for each in players if each)): Level(level)
        for *players, level in rows
    }
    flagged = tuple((low, high, level) for (low, high), level in levels.items())
    time = datetime.datetime.fromisoformat(made_at)
    return Mark(reader, number, time, last_copy, erasures, flagged)


def news(db: Database, last_copy: int) -> News:
    return News(
        *db.execute(
            """
            select
                (select count(*) from imports where exists (
                    select 1 from import_copies own where import = imports.id and copy > :last
                    and import = (select min(import) from import_copies where copy = own.copy)
                )),
                (select count(*) from copies where id > :last)
                    - (select count(*) from copies where id > :last and not current),
                (select count(*) from copies) - (select count(*) from copies where not current),
                (select max(coalesce(max(id), 0), :last) from copies),
                (select count(*) from flagged_erasures)
            """,
            {"last": last_copy},
        ).fetchone()
    )


def erasures_since(db: Database, date: datetime.date) -> int:
    """Of flagged players."""
    [(erased,)] = db.execute("select count(*) from flagged_erasures where date > ?", [str(date)])
    return int(erased)


def advance(db: Database, mark: Mark) -> bool:
    """Move a reader's mark, inside `writing`. False unless it is the very next one."""
    row = db.execute("select number from digest_marks where reader = ?", [mark.reader]).fetchone()
    if mark.number != (row[0] if row else 0) + 1:
        return False
    db.execute(
        "replace into digest_marks values (?, ?, ?, ?, ?)",
        [mark.reader, mark.number, mark.made_at.isoformat(), mark.last_copy, mark.erasures],
    )
    db.execute("delete from digest_levels where reader = ?", [mark.reader])
    # A player may have been erased since the digest was made.
    db.conn.executemany(
        "insert into digest_levels select :reader, :low, nullif(:high, 0), :level"
        " where :low in (select id from players)"
        " and (not :high or :high in (select id from players))",
        [
            {"reader": mark.reader, "low": low, "high": high, "level": str(level)}
            for low, high, level in mark.levels
        ],
    )
    return True
