"""Who is who: spellings merged into one person."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator

from sqlite_utils import Database

from assistant.collusion.names import name_key
from assistant.errors import AmbiguousError, ClubError
from assistant.store.connection import writing
from assistant.store.tallies import mark_stale, spellings


def merge(db: Database, spelling: str, into: str) -> None:
    """Count two names as one person, shown as `into`."""
    with writing(db):
        player, target = find(db, spelling), find(db, into)
        if person_of(db, player) == person_of(db, target):
            raise ClubError(f"{spelling!r} and {into!r} are already one player.")
        if person_of(db, player) != player:
            raise ClubError(f"{spelling!r} already counts as another player: split it first.")
        with regrouping(db, spellings(db, player)):
            db.execute("insert into aliases values (?, ?, ?)", [player, target, target])


def split(db: Database, spelling: str) -> None:
    """Undo the merging of this spelling. Those that were merged into it go with it."""
    with writing(db):
        player = find(db, spelling)
        if (person := person_of(db, player)) == player:
            raise ClubError(f"{spelling!r} has not been merged into another name.")
        with regrouping(db, spellings(db, person)):
            db.execute("delete from aliases where player = ?", [player])


def shared_ids(db: Database) -> dict[int, list[str]]:
    """All the names of each player whose federation id has come with unlike ones."""
    names: dict[int, list[str]] = {}
    for player, first, other in db.execute("""
        select distinct player, players.name, other_names.name
        from other_names join players on players.id = player order by other_names.name
    """):
        names.setdefault(player, [first]).append(other)
    return names


def forget_unseated(db: Database) -> None:
    """Drop the names that no record holds, unless a director has merged them."""
    db.execute("""
        delete from players where id not in (
            select first from sides where first not null
            union select second from sides where second not null
            union select player from aliases union select merged_into from aliases
        )
    """)


@contextlib.contextmanager
def regrouping(db: Database, players: list[int]) -> Iterator[None]:
    """Around a change to these players' merges, so that old and new pairs are recounted."""
    copies = copies_seating(db, players)
    for copy in copies:
        mark_stale(db, copy)
    yield
    merged_into = dict(db.conn.execute("select player, merged_into from aliases"))
    for player, person in merged_into.items():
        while person in merged_into:
            person = merged_into[person]
        db.execute("update aliases set person = ? where player = ?", [person, player])
    for copy in copies:
        mark_stale(db, copy)


def find(db: Database, name: str) -> int:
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


def person_of(db: Database, player: int) -> int:
    row = db.execute("select person from people where player = ?", [player]).fetchone()
    return int(row[0])


def copies_seating(db: Database, players: list[int]) -> list[int]:
    places = ",".join("?" * len(players))
    rows = db.execute(
        f"select distinct copy from sides where first in ({places}) or second in ({places})"
        " order by copy",
        players * 2,
    )
    return [copy for (copy,) in rows]
