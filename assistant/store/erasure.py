"""Erasing a player, from what is stored and from whatever is imported later; or a whole club."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace

from sqlite_utils import Database

from assistant.bridge import Board, Player
from assistant.collusion.names import name_key, player_key, unlike
from assistant.store import merges, notes, records, standings
from assistant.store.connection import listed, writing
from assistant.store.entries import Entry, digest
from assistant.store.players import THEIR_SIDES, copies_seating, find, names, person_of, spellings

_SHORTEST_SOUGHT = 3
"""A shorter name would be found in all sorts of words that do not mean the player."""


def erase(db: Database, name: str) -> int:
    """Take a person's names off their boards, now and in later imports. Returns how many boards.

    The boards stay, since they are three other players' too. They are left to be scored again,
    and after that `flush` clears the last traces.
    """
    with writing(db):
        forms, marks, gone = _reach(db, name)
        db.conn.executemany("insert or ignore into erased values (?)", [(m,) for m in marks])
        erased = erased_keys(db)
        if _any_flagged(db, gone):
            db.execute("insert into flagged_erasures values (date('now'))")
        db.execute(
            f"delete from dismissals where seating in (select seating {THEIR_SIDES})",
            {"ids": listed(gone)},
        )
        notes.rewrite(db, _blotter(form.name for form in forms))
        copies = copies_seating(db, gone)
        for copy in copies:
            board = without(records.read_copies(db, [copy])[copy], erased)
            rows = db.execute("select import from import_copies where copy = ?", [copy])
            imports = [number for (number,) in rows]
            records.remove(db, copy)
            records.add(db, Entry.of(board, []), "", imports, copy)
        merges.delete(db, gone)
    return len(copies)


def names_taken(db: Database, name: str) -> tuple[str, ...]:
    asked, gone = find(db, name), _reach(db, name)[-1]
    shown = names(db, gone)
    return (shown[asked], *standings.in_order([shown[each] for each in gone if each != asked]))


def is_flagged(db: Database, name: str) -> bool:
    """Whether erasing this name would take anyone at watch or review, such as a namesake."""
    return _any_flagged(db, _reach(db, name)[-1])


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
    return {key_hash for (key_hash,) in db.execute("select key_hash from erased")}


def is_erased(player: Player, erased: Collection[bytes]) -> bool:
    return digest(player_key(player)) in erased or digest(f"any:{name_key(player.name)}") in erased


def without(board: Board, erased: Collection[bytes]) -> Board:
    """The board with erased players' seats left empty, and their names out of its text."""
    gone = [player for player in board.players if player and erased and is_erased(player, erased)]
    if not gone:
        return board
    blot, auction = _blotter(player.name for player in gone), board.auction
    if auction:
        alerts = tuple(replace(each, explanation=blot(each.explanation)) for each in auction.alerts)
        auction = replace(auction, alerts=alerts)
    north_south, east_west = (text and blot(text) for text in board.conventions)
    return replace(
        board,
        players=tuple(None if player in gone else player for player in board.players),
        auction=auction,
        event=board.event and blot(board.event),
        conventions=(north_south, east_west),
        warnings=tuple(map(blot, board.warnings)),
    )


def _reach(db: Database, name: str) -> tuple[set[Player], set[bytes], list[int]]:
    """A person's written forms, the marks that recognise them, and the players who bear those."""
    rows = db.execute("select id, key, name from players")
    known = {player: _as_player(key, known_as) for player, key, known_as in rows}
    own = spellings(db, person_of(db, find(db, name)))
    forms = _forms(db, {player: known[player] for player in own})
    marks = {digest(mark) for form in forms for mark in _marks_of_erased(form)}
    return forms, marks, [p for p, seated in known.items() if p in own or is_erased(seated, marks)]


def _any_flagged(db: Database, players: Iterable[int]) -> bool:
    return any(standings.is_flagged(db, person_of(db, player)) for player in players)


def _blotter(written: Iterable[str]) -> Callable[[str], str]:
    """Takes these names out of a text, in any letter case and as a file's name would join them."""
    sought = sorted({name for name in written if len(name.strip()) >= _SHORTEST_SOUGHT}, key=len)
    either = "|".join(r"[\s_.-]*".join(map(re.escape, name.split())) for name in reversed(sought))
    pattern = re.compile(rf"(?<![^\W_])(?:{either or '(?!)'})(?![^\W_])", re.IGNORECASE)
    return lambda text: pattern.sub("(erased)", text)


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


def _as_player(key: str, name: str) -> Player:
    return Player(name, key.removeprefix("id:") if key.startswith("id:") else None)


def _marks_of_erased(player: Player) -> list[str | None]:
    """One file gives a player's id and the next does not, so erasing must cover both.

    Only a namesake with another id can be told apart, and only from a player who has one.
    """
    if player.federation_id:
        return [player_key(player), player_key(Player(player.name)) or player_key(player)]
    return [f"any:{name_key(player.name)}"]
