"""Spellings merged into one person, and parted again."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Sequence

from sqlite_utils import Database

from assistant.errors import ClubError
from assistant.store.connection import writing
from assistant.store.players import copies_seating, find, person_of, spellings
from assistant.store.recounting import mark_pairs_stale


def merge(db: Database, spelling: str, into: str) -> None:
    """Count two names as one person, shown as `into`."""
    with writing(db):
        if not join(db, spelling, into):
            raise ClubError(f"{spelling!r} and {into!r} are already one player.")


def join(db: Database, spelling: str, into: str) -> bool:
    """As `merge`, for use inside `writing`. False if they were one person already."""
    player, target = find(db, spelling), find(db, into)
    if person_of(db, player) == person_of(db, target):
        return False
    if person_of(db, player) != player:
        raise ClubError(f"{spelling!r} already counts as another player: split it first.")
    own, theirs = spellings(db, player), spellings(db, person_of(db, target))
    if not set(copies_seating(db, own)).isdisjoint(copies_seating(db, theirs)):
        raise ClubError(f"{spelling!r} and {into!r} have sat at one table, so they are two people.")
    with _regrouping(db, own):
        db.execute("insert into aliases values (?, ?, ?)", [player, target, target])
    return True


def split(db: Database, spelling: str) -> None:
    """Undo the merging of this spelling. Those that were merged into it go with it."""
    with writing(db):
        player = find(db, spelling)
        if (person := person_of(db, player)) == player:
            raise ClubError(f"{spelling!r} has not been merged into another name.")
        with _regrouping(db, spellings(db, person)):
            db.execute("delete from aliases where player = ?", [player])


def delete(db: Database, players: Sequence[int]) -> None:
    """Forget these players, and with them every merge and note that refers to them."""
    affected = {each for player in players for each in spellings(db, person_of(db, player))}
    with _regrouping(db, sorted(affected)):
        db.conn.executemany("delete from players where id = ?", [(each,) for each in players])


def forget_unseated(db: Database) -> None:
    """Drop the names that no record holds, unless a merge, note, digest or log refers to them."""
    noted = "".join(
        f" union select low from {table} union select high from {table} where high not null"
        for table in ("agreements", "verdicts", "blind_files", "digest_levels")
    )
    db.execute(f"""
        delete from players
        where not exists (select 1 from sides where first = players.id)
          and not exists (select 1 from sides where second = players.id)
          and id not in (select player from aliases union select merged_into from aliases {noted})
          and not exists (select 1 from server_log_names where player = players.id)
    """)


@contextlib.contextmanager
def _regrouping(db: Database, players: Sequence[int]) -> Iterator[None]:
    """Around a change to these players' merges, so that old and new pairs are weighed again."""
    mark_pairs_stale(db, players)
    yield
    for player in players:
        person = player
        while row := db.execute(
            "select merged_into from aliases where player = ?", [person]
        ).fetchone():
            person = row[0]
        db.execute("update aliases set person = ? where player = ?", [person, player])
    mark_pairs_stale(db, players)
