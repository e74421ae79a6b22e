"""The list of imports, and which copies each brought."""

from __future__ import annotations

import datetime

from sqlite_utils import Database

from assistant.errors import ClubError
from assistant.results import Import
from assistant.store import merges, records
from assistant.store.connection import writing

_EARLIER_TWIN = """
    with these as (select copy from import_copies where import = ?)
    select id from imports
    where finished
      and id in (select import from import_copies where copy = (select min(copy) from these))
      and (select count(*) from import_copies where import = id) = (select count(*) from these)
      and not exists (select * from these except select copy from import_copies where import = id)
"""


def begin(db: Database, source: str, date: datetime.date | None) -> int:
    now = datetime.datetime.now().astimezone().isoformat(timespec="seconds")
    row = {"source": source, "imported_at": now, "date": date and date.isoformat()}
    return int(db.table("imports").insert(row).last_pk or 0)


def finish(db: Database, number: int) -> None:
    """An import that only repeats an earlier one leaves no trace, except to correct its date."""
    with writing(db):
        twin = db.execute(_EARLIER_TWIN, [number]).fetchone()
        if twin:
            [(date,)] = db.conn.execute("delete from imports where id = ? returning date", [number])
            db.execute("update imports set date = coalesce(?, date) where id = ?", [date, *twin])
        else:
            db.execute("update imports set finished = 1 where id = ?", [number])


def days(db: Database) -> list[datetime.date]:
    """On which anything was imported, in order."""
    rows = db.execute("select distinct substr(imported_at, 1, 10) from imports order by 1")
    return [datetime.date.fromisoformat(day) for (day,) in rows]


def listed(db: Database) -> list[Import]:
    rows = db.execute("""
        select id, source, imported_at,
            (select count(*) from import_copies where import = id), finished
        from imports order by id
    """)
    return [
        Import(number, source, datetime.datetime.fromisoformat(time), boards, bool(finished))
        for number, source, time, boards, finished in rows
    ]


def withdraw(db: Database, number: int) -> int:
    """Undo an import. Returns how many copies went: those that no other import brought."""
    with writing(db):
        if not db.execute("delete from imports where id = ?", [number]).rowcount:
            raise ClubError(f"This club has no import {number}.")
        orphans = db.execute(
            "select id from copies where id not in (select copy from import_copies)"
        ).fetchall()
        for (copy,) in orphans:
            records.remove(db, copy)
        merges.forget_unseated(db)
    return len(orphans)
