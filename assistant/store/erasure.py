"""Erasing a player, from what is stored and from whatever is imported later; or a whole club.

What stays of a player is their marks: hashes that recognise them in a seat or in a text.
"""

from __future__ import annotations

import json
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import NamedTuple

from sqlite_utils import Database

from assistant.bridge import Board, Player
from assistant.names import name_key, player_key, unlike
from assistant.store import merges, notes, records, standings
from assistant.store.blotting import blot, marks_of
from assistant.store.connection import listed, writing
from assistant.store.entries import digest
from assistant.store.players import THEIR_SIDES, copies_seating, find, names, person_of, spellings


class _Reach(NamedTuple):
    marks: set[bytes]
    players: list[int]
    """The person's spellings, and the namesakes who cannot be told from them."""


def erase(db: Database, name: str) -> int:
    """Take a person's names off their boards, now and in later imports. Returns how many boards.

    The boards stay, since they are three other players' too. They are left to be scored again,
    and after that `flush` clears the last traces.
    """
    with writing(db):
        marks, gone = _reach(db, name)
        db.conn.executemany("insert or ignore into erased values (?)", [(m,) for m in marks])
        if _any_flagged(db, gone):
            db.execute("insert into flagged_erasures values (date('now', 'localtime'))")
        db.execute(
            f"delete from dismissals where seating in (select seating {THEIR_SIDES})",
            {"ids": listed(gone)},
        )
        notes.rewrite(db, lambda text: blot(text, marks))
        seated = {*copies_seating(db, gone), *_copies_under_anothers_id(db, marks)}
        erased = erased_keys(db)
        for copy in sorted(seated.union(_copies_titled(db, marks))):
            records.reword(db, copy, without(records.read_copies(db, [copy])[copy], erased))
        merges.delete(db, gone)
    return len(seated)


def names_taken(db: Database, name: str) -> tuple[str, ...]:
    asked, gone = find(db, name), _reach(db, name).players
    shown = names(db, gone)
    return (shown[asked], *standings.in_order([shown[each] for each in gone if each != asked]))


def is_flagged(db: Database, name: str) -> bool:
    """Whether erasing this name would take anyone at watch or review, such as a namesake."""
    return _any_flagged(db, _reach(db, name).players)


def erase_all(db: Database) -> None:
    """Empty every table. The file stays, since another program may have it open."""
    db.execute("pragma foreign_keys = off")
    with writing(db):
        for table in db.table_names():
            if not table.lstrip("_").startswith("sqlite_"):
                db.execute(f'delete from "{table}"')
    db.vacuum()
    flush(db)


def flush(db: Database) -> None:
    """Empty the write-ahead log, which still holds the old pages."""
    db.execute("pragma wal_checkpoint(truncate)")


def erased_keys(db: Database) -> set[bytes]:
    """The marks of everybody who has been erased."""
    return {key_hash for (key_hash,) in db.execute("select key_hash from erased")}


def is_erased(player: Player, erased: Collection[bytes]) -> bool:
    return digest(player_key(player)) in erased or digest(f"any:{name_key(player.name)}") in erased


def without(board: Board, erased: Collection[bytes]) -> Board:
    """The board with erased players' seats left empty, and their names out of its text.

    At other tables only the title is touched. Players share names with conventions, and Michaels
    leaving the club must not change what everybody's cue bids meant.
    """
    if not erased:
        return board
    if board.event and (title := blot(board.event, erased)) != board.event:
        board = replace(board, event=title)
    gone = [player for player in board.players if player and is_erased(player, erased)]
    if not gone:
        return board
    marks, auction = {mark for player in gone for mark in marks_of(player.name)}, board.auction
    if auction:
        alerts = (replace(a, explanation=blot(a.explanation, marks)) for a in auction.alerts)
        auction = replace(auction, alerts=tuple(alerts))
    north_south, east_west = (text and blot(text, marks) for text in board.conventions)
    return replace(
        board,
        players=tuple(None if player in gone else player for player in board.players),
        auction=auction,
        event=board.event and blot(board.event, marks),
        conventions=(north_south, east_west),
        warnings=tuple(blot(warning, marks) for warning in board.warnings),
    )


def _reach(db: Database, name: str) -> _Reach:
    own = _players_by(db, "id", spellings(db, person_of(db, find(db, name))))
    forms = _forms(db, own)
    marks = {mark for form in forms for mark in _marks_of_seat(form) | marks_of(form.name)}
    namesakes = _players_by(db, "folded", [name_key(form.name) for form in forms])
    alike = [number for number, player in namesakes.items() if is_erased(player, marks)]
    return _Reach(marks, sorted({*own, *alike}))


def _players_by(db: Database, column: str, values: list[int] | list[str]) -> dict[int, Player]:
    rows = db.execute(
        f"select id, key, name from players where {column} in (select value from json_each(?))",
        [json.dumps(values)],
    )
    return {
        number: Player(name, key.removeprefix("id:") if key.startswith("id:") else None)
        for number, key, name in rows
    }


def _forms(db: Database, players: dict[int, Player]) -> set[Player]:
    """Every way in which the records write these players: one id may come with several."""
    by_key = {player_key(player): player for player in players.values()}
    numbered = [number for number, player in players.items() if player.federation_id]
    return {*players.values()} | {
        seated
        for board in records.read_copies(db, copies_seating(db, numbered)).values()
        for seated in filter(None, board.players)
        if (own := by_key.get(player_key(seated))) and not unlike(seated.name, own.name)
    }


def _marks_of_seat(player: Player) -> set[bytes]:
    """One file gives a player's id and the next does not, so erasing must cover both.

    Only a namesake with another id can be told apart, and only from a player who has one.
    """
    if player.federation_id:
        keys = [player_key(player), player_key(Player(player.name))]
        return {digest(key) for key in keys if key}
    return {digest(f"any:{name_key(player.name)}")}


def _any_flagged(db: Database, players: Iterable[int]) -> bool:
    return any(standings.is_flagged(db, person_of(db, player)) for player in players)


def _copies_under_anothers_id(db: Database, marks: Collection[bytes]) -> list[int]:
    rows = db.execute(
        "select copy, key, other_names.name from other_names join players on id = player"
    )
    return [
        copy for copy, key, name in rows if is_erased(Player(name, key.removeprefix("id:")), marks)
    ]


def _copies_titled(db: Database, marks: Collection[bytes]) -> list[int]:
    titles = db.execute("select distinct event from copies where event != ''")
    naming = [title for (title,) in titles if blot(title, marks) != title]
    rows = db.execute(
        "select id from copies where event in (select value from json_each(?))",
        [json.dumps(naming)],
    )
    return [copy for (copy,) in rows]
