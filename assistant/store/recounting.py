"""Keeping the stored standings up to date, so that a report does not have to read every board.

A write marks the persons whom it touches as stale, in its own transaction, and whoever next uses
the club recounts their careers. So a crash leaves nothing wrong.
"""

from __future__ import annotations

from collections.abc import Iterable

from sqlite_utils import Database

from assistant.store import ledgers
from assistant.store.accounts import judged
from assistant.store.connection import listed, reading, writing
from assistant.store.findings import pack
from assistant.store.players import THEIR_SIDES, Subject

_A_TRANSACTION = 200
_MARK = """
    replace into stale (person)
    select distinct person from (select first, second {sides})
    join people on player in (first, second)
"""


def mark_stale(db: Database, *copies: int) -> None:
    """Note that everybody at these tables needs weighing again."""
    sides = "from sides where copy in (select value from json_each(?))"
    db.execute(_MARK.format(sides=sides), [listed(copies)])


def mark_pairs_stale(db: Database, players: Iterable[int]) -> None:
    """The same for these players and all their partners."""
    db.execute(_MARK.format(sides=THEIR_SIDES), {"ids": listed(players)})


def mark_standing_stale(db: Database, pair: Subject) -> None:
    db.conn.executemany("replace into stale (person) values (?)", zip(pair.persons))


def refresh(db: Database) -> None:
    """Recount all who are stale by now."""
    persons = [person for (person,) in db.execute("select person from stale order by person")]
    for start in range(0, len(persons), _A_TRANSACTION):
        _recount(db, persons[start : start + _A_TRANSACTION])


def _recount(db: Database, persons: list[int]) -> None:
    """It counts without the write lock, so others may mark or recount them meanwhile."""
    with reading(db):
        marks = _marks(db, persons)
        accounts = {s: a for person in marks for s, a in ledgers.career(db, person).items()}
    standings = dict(zip(accounts, judged(list(accounts.values())), strict=True))
    with writing(db):
        waiting = _marks(db, marks)  # for the rest, another program has stored a later count
        db.conn.executemany("delete from standings where low = ?", zip(waiting))
        db.conn.executemany(
            "insert into standings values (?, ?, ?, ?, ?, ?)",
            [
                (*subject, each.boards, str(each.level), each.evidence, pack(each.detectors))
                for subject, each in standings.items()
                if subject.low in waiting
            ],
        )
        db.conn.executemany("delete from stale where mark = ?", zip(marks.values()))


def _marks(db: Database, persons: Iterable[int]) -> dict[int, int]:
    query = "select person, mark from stale where person in (select value from json_each(?))"
    return dict(db.execute(query, [listed(persons)]))
