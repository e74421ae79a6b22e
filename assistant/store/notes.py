"""What directors record: agreements, verdicts and dismissals. Write them inside `writing`."""

from __future__ import annotations

import datetime
from collections.abc import Callable, Iterable

from sqlite_utils import Database

from assistant.collusion.agreements import Agreements
from assistant.collusion.reports import Detector
from assistant.results import Note, Verdict
from assistant.store.connection import listed
from assistant.store.players import Subject, kin

ABOUT = """(
    low in (select value from json_each(:lows)) and (
        high in (select value from json_each(:highs)) or high is null and :highs = '[]'
    )
    or low in (select value from json_each(:highs)) and high in (select value from json_each(:lows))
)"""
"""The rows of a table that are about a subject, under any spelling. Bind it with `about`."""

_FREE_TEXT = (("verdicts", "text"), ("dismissals", "reason"), ("imports", "source"))


def about(db: Database, subject: Subject) -> dict[str, str]:
    highs = kin(db, subject.high) if subject.high else []
    return {"lows": listed(kin(db, subject.low)), "highs": listed(highs)}


def agreements(db: Database, pair: Subject) -> Agreements:
    row = db.conn.execute(
        f"select system, carding from agreements where {ABOUT} order by id desc", about(db, pair)
    ).fetchone()
    return Agreements(*row or ())


def declare(db: Database, pair: Subject, declared: Agreements) -> None:
    """What was declared under other spellings is kept, for if the names are split again."""
    db.execute("delete from agreements where low = ? and high = ?", pair)
    db.execute(
        "insert into agreements values (null, ?, ?, ?, ?)",
        [*pair, declared.system, declared.carding],
    )


def verdicts(db: Database, subject: Subject) -> tuple[Note, ...]:
    rows = db.execute(
        f"select date, verdict, text, boards from verdicts where {ABOUT} order by id",
        about(db, subject),
    )
    return tuple(
        Note(datetime.date.fromisoformat(date), Verdict(verdict), text, boards)
        for date, verdict, text, boards in rows
    )


def add_verdict(db: Database, subject: Subject, note: Note) -> None:
    db.execute(
        "insert into verdicts values (null, ?, nullif(?, 0), ?, ?, ?, ?)",
        [*subject, note.date.isoformat(), str(note.verdict), note.text, note.boards],
    )


def dismissal(db: Database, seatings: Iterable[bytes]) -> tuple[datetime.date, str]:
    """When and why. One of the seatings must have been dismissed."""
    query = "select date, reason from dismissals where seating = ?"
    date, reason = max(row for each in seatings for row in db.execute(query, [each]))
    return datetime.date.fromisoformat(date), reason


def dismiss(db: Database, seatings: Iterable[bytes], date: datetime.date, reason: str) -> None:
    rows = [(seating, date.isoformat(), reason) for seating in seatings]
    db.conn.executemany("replace into dismissals values (?, ?, ?)", rows)


def reinstate(db: Database, seatings: Iterable[bytes]) -> None:
    db.conn.executemany("delete from dismissals where seating = ?", [(s,) for s in seatings])


def rewrite(db: Database, edit: Callable[[str], str]) -> None:
    """Edit all that directors have typed, and the names of the files that they imported."""
    db.conn.create_function("edit", 1, edit)
    for table, column in _FREE_TEXT:
        db.execute(f"update {table} set {column} = edit({column}) where {column} != edit({column})")
    for number, *texts in db.execute("select id, system, carding from agreements").fetchall():
        edited = list(map(edit, texts))
        # A player called Smith must not take another pair's Smith echo, and its allowance, along.
        if edited != texts and _excused(*edited) == _excused(*texts):
            db.execute(
                "update agreements set system = ?, carding = ? where id = ?", [*edited, number]
            )


def _excused(system: str, carding: str) -> list[Detector]:
    return list(filter(Agreements(system, carding).excuses, Detector))
