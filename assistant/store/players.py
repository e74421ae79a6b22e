"""Who is who: merged spellings, and erased players."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

from sqlite_utils import Database

from assistant.bridge import Board
from assistant.collusion.names import name_key, player_key
from assistant.collusion.screen import Screen
from assistant.errors import AmbiguousError, ClubError
from assistant.store import records
from assistant.store.connection import writing
from assistant.store.entries import Entry, digest
from assistant.store.tallies import mark_stale, spellings


def merge(db: Database, spelling: str, into: str) -> None:
    """Count two names as one person, shown as `into`."""
    with writing(db):
        merged, person = _person(db, spelling), _person(db, into)
        if merged == person:
            raise ClubError(f"{spelling!r} and {into!r} are already one player.")
        group = spellings(db, merged)
        _mark_stale(db, group)
        db.conn.executemany(
            "insert or replace into aliases values (?, ?)", [(player, person) for player in group]
        )
        _mark_stale(db, group)


def split(db: Database, spelling: str) -> None:
    """Undo the merging of this spelling into another."""
    with writing(db):
        player = _find(db, spelling)
        _mark_stale(db, [player])
        if not db.execute("delete from aliases where player = ?", [player]).rowcount:
            raise ClubError(f"{spelling!r} has not been merged into another name.")
        _mark_stale(db, [player])


def erase(db: Database, name: str, screen: Screen) -> int:
    """Take a person's names off their boards, now and in later imports. Returns how many boards.

    The boards stay, since they are three other players' too.
    """
    with writing(db):
        group = spellings(db, _person(db, name))
        for player in group:
            key = db.table("players").get(player)["key"]
            db.execute("insert or ignore into erased values (?)", [digest(key)])
        erased, copies = erased_keys(db), _copies_seating(db, group)
        for copy in copies:
            board = without(records.read_copies(db, [copy])[copy], erased)
            rows = db.execute("select import from import_copies where copy = ?", [copy])
            imports = [number for (number,) in rows]
            records.remove(db, copy)
            records.add(db, Entry.of(board, *screen.score([board])), screen.model, imports)
        db.conn.executemany("delete from players where id = ?", [(player,) for player in group])
    db.execute("pragma wal_checkpoint(truncate)")  # the log still holds the old pages
    return len(copies)


def erased_keys(db: Database) -> set[bytes]:
    return {key_hash for (key_hash,) in db.execute("select key_hash from erased")}


def without(board: Board, erased: Collection[bytes]) -> Board:
    """The board with erased players' seats left empty."""
    if not erased:
        return board
    seated = tuple(None if digest(player_key(p)) in erased else p for p in board.players)
    return replace(board, players=seated)


def forget_unseated(db: Database) -> None:
    """Drop the names that no record holds, unless a director has merged them."""
    db.execute("""
        delete from players where id not in (
            select first from sides where first not null
            union select second from sides where second not null
            union select player from aliases union select person from aliases
        )
    """)


def _find(db: Database, name: str) -> int:
    """By name, or by federation id written as reports write it: "#123" or "Ann Lee #123"."""
    wanted = name_key(name)
    number = f"id:{wanted.rpartition('#')[2].lstrip('0')}" if "#" in wanted else None
    players = db.execute("select id, key, name from players").fetchall()
    found = [(p, key) for p, key, _ in players if key in (number, f"name:{wanted}")] or [
        (p, key) for p, key, known_as in players if name_key(known_as) == wanted
    ]
    if not found:
        raise ClubError(f"This club has no player called {name!r}.")
    if len(found) > 1:
        numbers = " or ".join(key.replace("id:", "#", 1) for _, key in found)
        raise AmbiguousError(f"Several players are called {name!r}: say {numbers}.")
    return int(found[0][0])


def _person(db: Database, name: str) -> int:
    row = db.execute("select person from people where player = ?", [_find(db, name)]).fetchone()
    return int(row[0])


def _copies_seating(db: Database, players: list[int]) -> list[int]:
    places = ",".join("?" * len(players))
    rows = db.execute(
        f"select distinct copy from sides where first in ({places}) or second in ({places})"
        " order by copy",
        players * 2,
    )
    return [copy for (copy,) in rows]


def _mark_stale(db: Database, players: list[int]) -> None:
    for copy in _copies_seating(db, players):
        mark_stale(db, copy)
