"""The list of imports, and which copies each brought."""

from __future__ import annotations

import datetime
import json

from sqlite_utils import Database

from assistant.errors import ClubError
from assistant.results import Import
from assistant.store import erasure, merges, records
from assistant.store.blotting import blot
from assistant.store.connection import writing

_EARLIER_TWIN = """
    with these as (select copy from import_copies where import = ?)
    select id from imports
    where finished
      and id in (select import from import_copies where copy = (select min(copy) from these))
      and (select count(*) from import_copies where import = id) = (select count(*) from these)
      and not exists (select * from these except select copy from import_copies where import = id)
"""
# Each interrupted import, beside any of the same name that brought all of its copies too.
_RERUNS = """
    select cut.id as cut, rerun.id as rerun
    from imports cut cross join imports rerun on rerun.source = cut.source
    where rerun.finished and not cut.finished and not exists (
        select 1 from import_copies own where import = cut.id
        and not exists (select 1 from import_copies where copy = own.copy and import = rerun.id)
    )
"""
_RUNS = "(select value from json_each(:runs))"
_ONLY_THEIRS = f"""
    select distinct copy from import_copies own where import in {_RUNS}
    and not exists (select 1 from import_copies where copy = own.copy and import not in {_RUNS})
"""


def begin(db: Database, source: str, date: datetime.date | None) -> int:
    now = datetime.datetime.now().astimezone().isoformat(timespec="seconds")
    with writing(db):
        added = db.execute(
            "insert into imports (source, imported_at, date) values (?, ?, ?)",
            [blot(source, erasure.erased_keys(db)), now, date and date.isoformat()],
        )
    return int(added.lastrowid or 0)


def finish(db: Database, number: int) -> None:
    """An import that only repeats an earlier one leaves no trace, except to correct its date.

    One that completes an interrupted one stands for both. That one is hidden and not deleted,
    since it may only be slow, and still running in another program.
    """
    with writing(db):
        twins = [twin for (twin,) in db.execute(_EARLIER_TWIN, [number])]
        db.execute("update imports set finished = 1 where id = ?", [number])
        db.execute(
            "update imports set date = coalesce((select date from imports where id = ?), date)"
            " where id in (select value from json_each(?))"
            " and exists (select 1 from import_copies where import = imports.id)",
            [number, json.dumps([*twins, *_completed_by(db, number)])],
        )
        if twins:
            db.execute("delete from imports where id = ?", [number])


def days(db: Database) -> list[datetime.date]:
    """On which anything was imported, in order."""
    rows = db.execute("select distinct substr(imported_at, 1, 10) from imports order by 1")
    return [datetime.date.fromisoformat(day) for (day,) in rows]


def listed(db: Database) -> list[Import]:
    rows = db.execute(f"""
        select id, source, imported_at,
            (select count(*) from import_copies where import = id), finished
        from imports where id not in (select cut from ({_RERUNS})) order by id
    """)
    return [
        Import(number, source, datetime.datetime.fromisoformat(time), boards, bool(finished))
        for number, source, time, boards, finished in rows
    ]


def withdraw(db: Database, number: int) -> int:
    """Undo an import. Returns how many copies went: those that no other import brought."""
    with writing(db):
        runs = {"runs": json.dumps([number, *_completed_by(db, number)])}
        orphans = db.execute(_ONLY_THEIRS, runs).fetchall()
        if not db.execute(f"delete from imports where id in {_RUNS}", runs).rowcount:
            raise ClubError(f"This club has no import {number}.")
        for (copy,) in orphans:
            records.remove(db, copy)
        merges.forget_unseated(db)
    return len(orphans)


def _completed_by(db: Database, number: int) -> list[int]:
    return [cut for cut, rerun in db.execute(_RERUNS) if rerun == number]
