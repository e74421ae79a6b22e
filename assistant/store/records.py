"""Records and their copies. Call whatever writes inside `writing`."""

from __future__ import annotations

import datetime
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from enum import Enum, auto

from sqlite_utils import Database

from assistant.bridge import Board, Player, Side
from assistant.collusion.names import unlike
from assistant.collusion.screen import Score
from assistant.formats import jsonl
from assistant.store.entries import Entry
from assistant.store.tallies import mark_stale


class Arrival(Enum):
    NEW = auto()
    UPDATED = auto()
    """A fuller copy, or a corrected result."""
    KNOWN = auto()


def add(db: Database, entry: Entry, model: str, imports: Iterable[int]) -> Arrival:
    """Store an entry as part of these imports."""
    sql = db.conn.execute
    copies = dict(sql("select digest, id from copies where record = ?", [entry.record]))
    if copy := copies.get(entry.digest):
        arrival = Arrival.KNOWN
    else:
        copy = _insert(db, entry, model)
        if copies:
            arrival = Arrival.UPDATED if _elect(db, entry.record) == copy else Arrival.KNOWN
        else:
            arrival = Arrival.NEW
            mark_stale(db, copy)
    db.conn.executemany(
        "insert or ignore into import_copies values (?, ?)", [(copy, each) for each in imports]
    )
    return arrival


def remove(db: Database, copy: int) -> None:
    """Delete a copy, and let the best remaining one stand for its record."""
    mark_stale(db, copy)
    [(record,)] = db.conn.execute("delete from copies where id = ? returning record", [copy])
    _elect(db, record)


def boards(db: Database) -> Iterator[Board]:
    """The current copy of every record, dated by its import if it has no date of its own."""
    rows = db.execute("""
        select json, (
            select coalesce(min(imports.date), substr(min(imported_at), 1, 10))
            from import_copies join imports on imports.id = import
            where import_copies.copy = copies.id
        )
        from copies join bodies on copy = copies.id where current order by copies.id
    """)
    for text, date in rows:
        board = jsonl.decode(text)
        yield replace(board, date=board.date or datetime.date.fromisoformat(date))


def scored_by_other_models(db: Database, model: str) -> list[int]:
    return [copy for (copy,) in db.execute("select id from copies where model != ?", [model])]


def read_copies(db: Database, copies: Sequence[int]) -> dict[int, Board]:
    places = ",".join("?" * len(copies))
    rows = db.execute(f"select copy, json from bodies where copy in ({places})", copies)
    return {copy: jsonl.decode(text) for copy, text in rows}


def replace_scores(db: Database, copy: int, scores: Sequence[Score], model: str) -> None:
    if db.conn.execute("update copies set model = ? where id = ?", [model, copy]).rowcount:
        db.conn.execute("delete from scores where copy = ?", [copy])
        _insert_scores(db, copy, scores)
        mark_stale(db, copy)


def _insert(db: Database, entry: Entry, model: str) -> int:
    board, sql = entry.board, db.conn.execute
    date = board.date and board.date.isoformat()
    row = (entry.record, entry.digest, entry.deal, entry.fullness, entry.result, date)
    copy = sql(
        "insert into copies (record, digest, deal, fullness, result, date, sound, seats_known,"
        " model, current) values (?, ?, ?, ?, ?, ?, ?, ?, ?, 1)",
        (*row, board.sound, board.seats_known, model),
    ).lastrowid
    assert copy
    sql("insert into bodies values (?, ?)", (copy, entry.json))
    people = [
        _player_id(db, copy, *seated)
        for seated in zip(entry.player_keys, board.players, strict=True)
    ]
    db.conn.executemany(
        "insert into sides values (?, ?, ?, ?)",
        [(copy, int(side), people[side], people[side + 2]) for side in Side],
    )
    _insert_scores(db, copy, entry.scores)
    return copy


def _insert_scores(db: Database, copy: int, scores: Sequence[Score]) -> None:
    db.conn.executemany(
        "insert into scores values (?, ?, ?, ?)",
        [(copy, int(s.seat), s.detector, s.terms.astype("<i4").tobytes()) for s in scores],
    )


def _player_id(db: Database, copy: int, key: str | None, player: Player | None) -> int | None:
    if not (key and player):
        return None
    if row := db.conn.execute("select id, name from players where key = ?", [key]).fetchone():
        if player.federation_id and unlike(player.name, row[1]):
            db.conn.execute(
                "insert or ignore into other_names values (?, ?, ?)", [copy, row[0], player.name]
            )
        return int(row[0])
    name = player.name or f"#{player.federation_id}"
    return db.conn.execute("insert into players (key, name) values (?, ?)", [key, name]).lastrowid


def _elect(db: Database, record: bytes) -> int | None:
    """Make current the fullest sound copy that does not contradict the latest result."""
    copies = db.conn.execute(
        "select fullness, id, result, sound from copies where record = ? order by id desc", [record]
    ).fetchall()
    if not copies:
        return None
    trusted = [copy for copy in copies if copy[-1]] or copies
    latest = next((result for _, _, result, _ in trusted if result), None)
    agreeing = [
        (fullness, copy) for fullness, copy, result, _ in trusted if result in (latest, None)
    ]
    winner: int = max(agreeing)[1]
    db.conn.execute("update copies set current = (id = ?) where record = ?", [winner, record])
    for _, copy, *_ in copies:
        mark_stale(db, copy)
    return winner
