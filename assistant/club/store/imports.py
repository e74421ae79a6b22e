"""The list of imports, and which copies each brought."""

from __future__ import annotations

import datetime
import json

from sqlite_utils import Database

from assistant.club.results.records import Import
from assistant.club.store import erasure, merges, notes, players, records, recounting
from assistant.club.store.connection import writing
from assistant.club.store.redaction import redact
from assistant.errors import ClubError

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
# An import of the same name, all of whose deals and auctions have come again.
_READ_AGAIN = """
    select id from imports where finished and id < :id
    and source = (select source from imports where id = :id)
    and not exists (
        select deal, calls from import_copies join copies on id = copy where import = imports.id
        except select deal, calls from import_copies join copies on id = copy where import = :id
    )
"""
# Each name that only the first of two imports has, with the one that has most of its seats now.
_RENAMED = """
    with seats as materialized (
        select import, deal, calls, side + 2 * place as seat, iif(place, second, first) as player
        from import_copies join copies on id = copy join sides using (copy),
            (select 0 as place union select 1)
        where import in (?1, ?2) and player not null
    ), own as (select * from seats where player in (
        select player from seats group by player having min(import) = max(import)
    ))
    select garbled, better from (
        select garbled, better, max(boards) from (
            select old.player as garbled, new.player as better, count(*) as boards
            from own old join own new using (deal, calls, seat)
            where old.import = ?1 and new.import = ?2 group by 1, 2
        ) group by garbled
    )
"""
# Two names in one seat of one table, on the dated boards of an import.
_RIVALS = """
    select min(person), max(person) from (
        select distinct deal from import_copies join copies on id = copy
        where import = ? and date not null
    ) cross join copies using (deal) cross join sides own on own.copy = id
    cross join sides other on other.copy = id and other.side != own.side
    cross join (select 0 as place union select 1)
    cross join people on player = iif(place, own.second, own.first)
    where current and date not null and other.first and other.second
    group by deal, date, calls, own.side, place, iif(place, own.first, own.second),
        other.first, other.second
    having min(person) != max(person)
"""


def begin(db: Database, source: str, date: datetime.date | None) -> int:
    now = datetime.datetime.now().astimezone().isoformat(timespec="seconds")
    with writing(db):
        added = db.execute(
            "insert into imports (source, imported_at, date) values (?, ?, ?)",
            [redact(source, erasure.erased_keys(db)), now, date and date.isoformat()],
        )
    return int(added.lastrowid or 0)


def finish(db: Database, number: int, *, changed: bool) -> int:
    """Returns its number, or that of an earlier one which it only repeats; it is then dropped.

    One that completes an interrupted one stands for both. That one is hidden and not deleted,
    since it may only be slow, and still running in another program.
    """
    with writing(db):
        twin = None if changed else db.execute(_EARLIER_TWIN, [number]).fetchone()
        db.execute("update imports set finished = 1 where id = ?", [number])
        if twin:
            db.execute("delete from imports where id = ?", [number])
    return int(twin[0]) if twin else number


def replace_misread(db: Database, number: int) -> list[int]:
    """After an import in a stated code page, withdraw those of the same file in another one."""
    with writing(db):
        earlier = [each for (each,) in db.execute(_READ_AGAIN, {"id": number})]
        misread = [each for each in earlier if _has_foreign_names(db, each, number)]
        for each in misread:
            db.execute(
                "update imports set date = coalesce(imports.date, old.date),"
                " vouched = imports.vouched or old.vouched"
                " from imports old where imports.id = ? and old.id = ?",
                [number, each],
            )
            for garbled, right in db.execute(_RENAMED, [each, number]).fetchall():
                merges.refer(db, garbled, right)
            notes.reseat(db)
            _withdraw(db, each)
    return misread


def vouch(db: Database, number: int, *, vouched: bool) -> None:
    """Say that nobody picked an import's boards, or take that back."""
    with writing(db):
        if not db.execute(
            "update imports set vouched = ? where id = ?", [vouched, number]
        ).rowcount:
            raise ClubError(f"This club has no import {number}.")
        copies = db.execute("select copy from import_copies where import = ?", [number]).fetchall()
        recounting.mark_stale(db, *(copy for (copy,) in copies))


def rivals(db: Database, number: int) -> list[tuple[str, str]]:
    """The names that the records put in one seat, so that one is a mistake or another spelling."""
    pairs = sorted(set(db.execute(_RIVALS, [number])))
    names = players.names(db, (person for pair in pairs for person in pair))
    return [(names[one], names[other]) for one, other in pairs]


def dated_from_outside(db: Database, number: int) -> tuple[int, int]:
    """How many of an import's records are dated by a file's name, and by the day of an import."""
    [(named, neither)] = db.execute(
        """
        select count(*) filter (where played.date = named_date),
            count(*) filter (where named_date is null and played.date in (
                select substr(imported_at, 1, 10) from imports except select date from imports
            ))
        from import_copies cross join played using (copy) where import = ? and own_date is null
        """,
        [number],
    )
    return named, neither


def days(db: Database) -> list[datetime.date]:
    """On which anything was imported, in order."""
    rows = db.execute("select distinct substr(imported_at, 1, 10) from imports order by 1")
    return [datetime.date.fromisoformat(day) for (day,) in rows]


def listed(db: Database) -> list[Import]:
    rows = db.execute(f"""
        select id, source, imported_at,
            (select count(*) from import_copies where import = id), finished, vouched
        from imports where id not in (select cut from ({_RERUNS})) order by id
    """)
    return [
        Import(number, source, datetime.datetime.fromisoformat(time), boards, *map(bool, flags))
        for number, source, time, boards, *flags in rows
    ]


def withdraw(db: Database, number: int) -> int:
    """Undo an import. Returns how many copies went: those that no other import brought."""
    with writing(db):
        return _withdraw(db, number)


def _withdraw(db: Database, number: int) -> int:
    runs = {"runs": json.dumps([number, *_completed_by(db, number)])}
    orphans = [copy for (copy,) in db.execute(_ONLY_THEIRS, runs)]
    vouched = (
        f"select copy from import_copies join imports on id = import and id in {_RUNS} and vouched"
    )
    recounting.mark_stale(db, *(copy for (copy,) in db.execute(vouched, runs)))
    if not db.execute(f"delete from imports where id in {_RUNS}", runs).rowcount:
        raise ClubError(f"This club has no import {number}.")
    records.remove(db, orphans)
    merges.forget_unseated(db)
    return len(orphans)


def _has_foreign_names(db: Database, number: int, other: int) -> bool:
    """Whether an import has names that another lacks, and none of them is plain ASCII."""
    names = """
        select name from import_copies join sides using (copy)
        join players on id in (first, second) where import = ?
    """
    own = [name for (name,) in db.execute(f"{names} except {names}", [number, other])]
    return bool(own) and not any(map(str.isascii, own))


def _completed_by(db: Database, number: int) -> list[int]:
    return [cut for cut, rerun in db.execute(_RERUNS) if rerun == number]
