"""Records and their copies. Call whatever writes inside `writing`."""

from __future__ import annotations

import datetime
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from enum import Enum, auto

from sqlite_utils import Database

from assistant.bridge import Board, Side
from assistant.collusion.screen import Score
from assistant.formats import jsonl
from assistant.store.connection import listed
from assistant.store.entries import Entry
from assistant.store.players import enrol
from assistant.store.tallies import mark_stale

_PLAYED = "from played join bodies using (copy)"
_NOTE_TWINS = """
    with seats as (
        select side, first, second from sides join copies on copies.id = copy where record = ?
    )
    insert or ignore into twins
    select a.first, b.first from seats a join seats b using (side) where a.first != b.first
    union
    select a.second, b.second from seats a join seats b using (side) where a.second != b.second
"""


class Arrival(Enum):
    NEW = auto()
    UPDATED = auto()
    """A fuller copy, or a corrected result."""
    KNOWN = auto()


def add(
    db: Database, entry: Entry, model: str, imports: Iterable[int], number: int | None = None
) -> Arrival:
    """Store an entry as part of these imports. `number` is a removed copy's, to take its place."""
    sql = db.conn.execute
    copies = dict(sql("select digest, id from copies where record = ?", [entry.record]))
    if copy := copies.get(entry.digest):
        arrival = Arrival.KNOWN
    else:
        copy = _insert(db, entry, model, number)
        if copies:
            arrival = Arrival.UPDATED if _elect(db, entry.record) == copy else Arrival.KNOWN
        else:
            arrival = Arrival.NEW
            mark_stale(db, copy)
    db.conn.executemany(
        "insert or ignore into import_copies values (?, ?)", [(copy, each) for each in imports]
    )
    return arrival


def reword(db: Database, copy: int, board: Board) -> None:
    """Put this board in a copy's place and imports. It is left to be scored."""
    rows = db.execute("select import from import_copies where copy = ?", [copy])
    imports = [number for (number,) in rows]
    remove(db, copy)
    add(db, Entry.of(board, []), "", imports, copy)


def remove(db: Database, copy: int) -> None:
    """Delete a copy, and let the best remaining one stand for its record."""
    mark_stale(db, copy)
    [(record,)] = db.conn.execute("delete from copies where id = ? returning record", [copy])
    _elect(db, record)


def boards(db: Database) -> Iterator[Board]:
    """The current copy of every record, dated by its import if it has no date of its own."""
    for row in db.execute(f"select json, date, event {_PLAYED} order by copy"):
        yield _dated(*row)


def read_dated(db: Database, copies: Iterable[int]) -> dict[int, Board]:
    """These current copies, dated as `boards` dates them."""
    rows = db.execute(
        f"select copy, json, date, event {_PLAYED} where copy in (select value from json_each(?))",
        [listed(copies)],
    )
    return {copy: _dated(*row) for copy, *row in rows}


def read_copies(db: Database, copies: Iterable[int]) -> dict[int, Board]:
    rows = db.execute(
        "select copy, json from bodies where copy in (select value from json_each(?))",
        [listed(copies)],
    )
    return {copy: jsonl.decode(text) for copy, text in rows}


def _dated(text: str, date: str, event: str | None) -> Board:
    return replace(jsonl.decode(text), date=datetime.date.fromisoformat(date), event=event)


def scored_by_other_models(db: Database, model: str) -> list[int]:
    # Unlike `!=`, this uses the index, and so costs nothing when all is up to date.
    rows = db.execute("select id from copies where model < ? or model > ?", [model, model])
    return sorted(copy for (copy,) in rows)


def replace_scores(db: Database, copy: int, scores: Sequence[Score], model: str) -> None:
    if db.conn.execute("update copies set model = ? where id = ?", [model, copy]).rowcount:
        db.conn.execute("delete from scores where copy = ?", [copy])
        _insert_scores(db, copy, scores)
        mark_stale(db, copy)


def _insert(db: Database, entry: Entry, model: str, number: int | None) -> int:
    board, sql = entry.board, db.conn.execute
    date = board.date and board.date.isoformat()
    identity = (number, entry.record, entry.digest, entry.deal, entry.fullness)
    facts = (entry.result, board.score_ns, date, board.event, board.sound, board.seats_known)
    copy = sql(
        "insert into copies (id, record, digest, deal, fullness, result, score_ns, date, event,"
        " sound, seats_known, model, current) values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 1)",
        (*identity, *facts, model),
    ).lastrowid
    assert copy
    sql("insert into bodies values (?, ?)", (copy, entry.json))
    people = [
        enrol(db, key, player, copy) if key and player else None
        for key, player in zip(entry.player_keys, board.players, strict=True)
    ]
    db.conn.executemany(
        "insert into sides values (?, ?, ?, ?, ?, ?)",
        [
            (copy, side, *people[side::2], entry.seatings[side], board.conventions[side])
            for side in map(int, Side)
        ],
    )
    _insert_scores(db, copy, entry.scores)
    return copy


def _insert_scores(db: Database, copy: int, scores: Sequence[Score]) -> None:
    db.conn.executemany(
        "insert into scores values (?, ?, ?, ?)",
        [(copy, int(s.seat), str(s.detector), s.terms.astype("<i4").tobytes()) for s in scores],
    )


def _elect(db: Database, record: bytes) -> int | None:
    """Make current the fullest sound copy that does not contradict the latest result."""
    copies = db.conn.execute(
        "select id, fullness, digest, result, sound from copies where record = ? order by id desc",
        [record],
    ).fetchall()
    if not copies:
        return None
    trusted = [copy for copy in copies if copy[-1]] or copies
    latest = next((result for *_, result, _ in trusted if result), None)
    # A tie goes by content and not by arrival, so that the order of imports does not matter.
    winner: int = max(
        (fullness, digest, copy)
        for copy, fullness, digest, result, _ in trusted
        if result in (latest, None)
    )[-1]
    db.conn.execute("update copies set current = (id = ?) where record = ?", [winner, record])
    db.conn.execute(_NOTE_TWINS, [record])
    for copy, *_ in copies:
        mark_stale(db, copy)
    return winner
