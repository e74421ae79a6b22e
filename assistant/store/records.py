"""Records and their copies. Call whatever writes inside `writing`."""

from __future__ import annotations

import datetime
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from enum import Enum, auto
from functools import cache, partial

from sqlite_utils import Database

from assistant.bridge import Board, Player
from assistant.collusion.scores import UNSCORED, Scores
from assistant.formats import jsonl
from assistant.store.connection import listed, reading
from assistant.store.entries import Entry
from assistant.store.players import Enrolled, enrol
from assistant.store.recounting import mark_stale

_PLAYED = "from played join bodies using (copy)"
_NOTE_TWINS = """
    with seats as (
        select side, first, second from sides where copy in (select value from json_each(?))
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


def unknown(db: Database, entries: Iterable[Entry]) -> list[Entry]:
    """Those that the club does not hold just as they are."""
    with reading(db):
        return [entry for entry in entries if entry.digest not in _copies_like(db, entry)]


def add(
    db: Database, entries: Iterable[Entry], number: int, scores: Mapping[bytes, Scores], model: str
) -> list[Arrival]:
    """Store entries as part of an import. `scores` are by digest, and any others are made later."""
    arrivals, copies, new = [], [], []
    roll = cache(partial(enrol, db))
    for entry in entries:
        others = _copies_like(db, entry)
        if copy := others.get(entry.digest):
            arrivals.append(Arrival.KNOWN)
        else:
            made = scores.get(entry.digest)
            copy = _insert(db, entry, roll, made, model) if made else _insert(db, entry, roll)
            if others:
                is_better = _elect(db, entry.deal, entry.record) == copy
                arrivals.append(Arrival.UPDATED if is_better else Arrival.KNOWN)
            else:
                arrivals.append(Arrival.NEW)
                new.append(copy)
        copies.append((copy, number))
    db.conn.executemany("insert or ignore into import_copies values (?, ?)", copies)
    mark_stale(db, *new)
    return arrivals


def reword(db: Database, copy: int, board: Board) -> None:
    """Put this board in a copy's place and imports. It is left to be scored."""
    imports = db.execute("select import from import_copies where copy = ?", [copy]).fetchall()
    remove(db, copy)
    entry, roll = Entry.of(board), partial(enrol, db)
    copy = _copies_like(db, entry).get(entry.digest) or _insert(db, entry, roll, number=copy)
    db.conn.executemany(
        "insert or ignore into import_copies values (?, ?)", [(copy, *each) for each in imports]
    )
    _elect(db, entry.deal, entry.record)


def remove(db: Database, copy: int) -> None:
    """Delete a copy, and let the best remaining one stand for its record."""
    mark_stale(db, copy)
    [identity] = db.execute("delete from copies where id = ? returning deal, record", [copy])
    _elect(db, *identity)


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


def unscored(db: Database, model: str) -> list[int]:
    """The copies that this model has yet to score."""
    # Unlike `!=`, this uses the index, and so costs nothing when all is up to date.
    rows = db.execute("select copy from scores where model < ? or model > ?", [model, model])
    return sorted(copy for (copy,) in rows)


def replace_scores(db: Database, scores: Mapping[int, Scores], model: str) -> None:
    db.conn.executemany(
        "update scores set (model, north, east, south, west) = (?, ?, ?, ?, ?) where copy = ?",
        [(model, *seats, copy) for copy, seats in scores.items()],
    )
    mark_stale(db, *scores)


def _copies_like(db: Database, entry: Entry) -> dict[bytes, int]:
    """Those of its record, by digest."""
    query = "select digest, id from copies where deal = ? and record = ?"
    return dict(db.conn.execute(query, (entry.deal, entry.record)))


def _insert(
    db: Database,
    entry: Entry,
    roll: Callable[[str, Player], Enrolled],
    scores: Scores = UNSCORED,
    model: str = "",
    number: int | None = None,
) -> int:
    """`number` is a removed copy's, to take its place."""
    board, sql = entry.board, db.conn.execute
    date = board.date and board.date.isoformat()
    identity = (number, entry.record, entry.digest, entry.deal, entry.fullness)
    facts = (entry.result, board.score_ns, date, board.event, board.sound, board.seats_known)
    copy = sql(
        "insert into copies (id, record, digest, deal, fullness, result, score_ns, date, event,"
        " sound, seats_known, current) values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 1)",
        (*identity, *facts),
    ).lastrowid
    assert copy
    sql("insert into bodies values (?, ?)", (copy, entry.json))
    sql("insert into scores values (?, ?, ?, ?, ?, ?)", (copy, model, *scores))
    people: list[int | None] = [None] * 4
    for seat, (key, player) in enumerate(zip(entry.player_keys, board.players, strict=True)):
        if key and player:
            people[seat], has_other_name = roll(key, player)
            if has_other_name:
                other = (copy, people[seat], player.name)
                sql("insert or ignore into other_names values (?, ?, ?)", other)
    for side, seating in enumerate(entry.seatings):
        row = (copy, side, *people[side::2], seating, board.conventions[side])
        sql("insert into sides values (?, ?, ?, ?, ?, ?)", row)
    return copy


def _elect(db: Database, deal: bytes, record: bytes) -> int | None:
    """Make current the fullest sound copy that does not contradict the latest result."""
    copies = db.execute(
        "select id, fullness, digest, result, sound from copies where deal = ? and record = ?"
        " order by id desc",
        [deal, record],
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
    numbers = [copy for copy, *_ in copies]
    db.conn.executemany(
        "update copies set current = ? where id = ?", [(copy == winner, copy) for copy in numbers]
    )
    db.execute(_NOTE_TWINS, [listed(numbers)])
    mark_stale(db, *numbers)
    return winner
