"""Erasing a player, from what is stored and from whatever is imported later."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

from sqlite_utils import Database

from assistant.bridge import Board, Player
from assistant.collusion.names import name_key, player_key
from assistant.collusion.screen import Screen
from assistant.store import records
from assistant.store.connection import writing
from assistant.store.entries import Entry, digest
from assistant.store.players import copies_seating, find, person_of, regrouping
from assistant.store.tallies import spellings


def erase(db: Database, name: str, screen: Screen) -> int:
    """Take a person's names off their boards, now and in later imports. Returns how many boards.

    The boards stay, since they are three other players' too.
    """
    with writing(db):
        known = {row["id"]: _as_player(row["key"], row["name"]) for row in db.table("players").rows}
        for spelling in spellings(db, person_of(db, find(db, name))):
            marks = [(digest(mark),) for mark in _marks_of_erased(known[spelling])]
            db.conn.executemany("insert or ignore into erased values (?)", marks)
        erased = erased_keys(db)
        gone = [player for player, seated in known.items() if _is_erased(seated, erased)]
        copies = copies_seating(db, gone)
        for copy in copies:
            board = without(records.read_copies(db, [copy])[copy], erased)
            rows = db.execute("select import from import_copies where copy = ?", [copy])
            imports = [number for (number,) in rows]
            records.remove(db, copy)
            records.add(db, Entry.of(board, *screen.score([board])), screen.model, imports)
        with regrouping(
            db, [each for player in gone for each in spellings(db, person_of(db, player))]
        ):
            db.conn.executemany("delete from players where id = ?", [(player,) for player in gone])
    db.execute("pragma wal_checkpoint(truncate)")  # the log still holds the old pages
    return len(copies)


def erased_keys(db: Database) -> set[bytes]:
    return {key_hash for (key_hash,) in db.execute("select key_hash from erased")}


def without(board: Board, erased: Collection[bytes]) -> Board:
    """The board with erased players' seats left empty."""
    if not erased:
        return board
    seated = tuple(None if p and _is_erased(p, erased) else p for p in board.players)
    return replace(board, players=seated)


def _as_player(key: str, name: str) -> Player:
    return Player(name, key.removeprefix("id:") if key.startswith("id:") else None)


def _marks_of_erased(player: Player) -> list[str | None]:
    """One file gives a player's id and the next does not, so erasing must cover both.

    Only a namesake with another id can be told apart, and only from a player who has one.
    """
    if player.federation_id:
        return [player_key(player), player_key(Player(player.name)) or player_key(player)]
    return [f"any:{name_key(player.name)}"]


def _is_erased(player: Player, erased: Collection[bytes]) -> bool:
    return digest(player_key(player)) in erased or digest(f"any:{name_key(player.name)}") in erased
