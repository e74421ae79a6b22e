"""Who is who: from a name to a person, and back."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from difflib import get_close_matches
from typing import NamedTuple

from sqlite_utils import Database

from assistant.bridge import Player
from assistant.errors import AmbiguousError, ClubError
from assistant.names import name_key, unlike
from assistant.store.connection import listed

_BETWEEN_NAMES = " / "

THEIR_SIDES = """
    from sides where first in (select value from json_each(:ids))
                  or second in (select value from json_each(:ids))
"""

SEATED = """id in (
    select player from people where person in (
        select person from people
        where exists (select 1 from sides where first = player)
           or exists (select 1 from sides where second = player)
    )
)"""
"""The players who have boards, under any spelling. A name outlasts its boards when a verdict or a
digest refers to it, so the others must never be shown to members."""


class Subject(NamedTuple):
    """Whom evidence is about: two persons in order of id, or one person and 0."""

    low: int
    high: int = 0

    @classmethod
    def of(cls, *persons: int) -> Subject:
        return cls(*sorted(filter(None, persons)))

    @property
    def persons(self) -> tuple[int, ...]:
        return self if self.high else (self.low,)


class Enrolled(NamedTuple):
    id: int
    has_other_name: bool
    """Their federation id first came with a name unlike this one."""


def enrol(db: Database, key: str, player: Player) -> Enrolled:
    """A player who may be new. Call it inside `writing`."""
    name = player.name or f"#{player.federation_id}"
    row = db.execute("select id, name from players where key = ?", [key]).fetchone()
    if not row:
        [(number,)] = db.execute(
            "insert into players values (null, ?, ?, ?) returning id", [key, name, name_key(name)]
        )
        return Enrolled(number, False)
    number, known_as = row
    if player.federation_id and unlike(name, known_as):
        return Enrolled(number, True)
    if _preference(name) > _preference(known_as):
        db.execute(
            "update players set name = ?, folded = ? where id = ?", [name, name_key(name), number]
        )
    return Enrolled(number, False)


def _preference(name: str) -> tuple[bool, int, bool, str]:
    """The fullest spelling is shown, whichever came first."""
    return name[0] != "#", len(name_key(name)), name not in (name.lower(), name.upper()), name


def lookup(db: Database, name: str) -> int | None:
    """By name, or by federation id written as reports write it: "#123" or "Ann Lee #123"."""
    wanted = name_key(name)
    keys = [f"name:{wanted}"]
    if "#" in wanted:
        keys.append(f"id:{wanted.rpartition('#')[2].lstrip('0')}")
    for key in keys:
        if row := db.execute("select id from players where key = ?", [key]).fetchone():
            return heir(db, row[0])
    found = db.execute("select id, key from players where folded = ?", [wanted]).fetchall()
    if len(found) > 1:
        numbers = " or ".join(key.replace("id:", "#", 1) for _, key in found)
        raise AmbiguousError(f"Several players are called {name!r}: say {numbers}.")
    if found:
        return int(found[0][0])
    sharing = shared_ids(db).items()
    return next((player for player, all_ in sharing if _BETWEEN_NAMES.join(all_) == name), None)


def find(db: Database, name: str) -> int:
    """As `lookup`, but a name that is nobody's raises `ClubError`."""
    if player := lookup(db, name):
        return player
    raise unknown(db, name)


def unknown(db: Database, name: str) -> ClubError:
    """Members see this too, so it offers only names that have boards."""
    known = dict(db.conn.execute(f"select folded, name from players where {SEATED}"))
    nearest = [repr(known[near]) for near in get_close_matches(name_key(name), known, 2, 0.75)]
    offer = f" Did you mean {' or '.join(nearest)}?" if nearest else ""
    return ClubError(f"This club has no player called {name!r}.{offer}")


def heir(db: Database, player: int) -> int:
    """The player, unless fuller copies that give a federation id have taken all their seats."""
    twins = db.execute("select twin from twins where player = ?", [player]).fetchall()
    if len(twins) != 1 or person_of(db, player) != player:
        return player
    seated = db.execute(
        "select 1 from sides join copies on copies.id = copy"
        " where (first = :id or second = :id) and current",
        {"id": player},
    )
    return player if seated.fetchone() else int(twins[0][0])


def superseded(db: Database) -> set[int]:
    """The players who have an `heir`."""
    twins = db.execute("select distinct player from twins").fetchall()
    return {player for (player,) in twins if heir(db, player) != player}


def person_of(db: Database, player: int) -> int:
    row = db.conn.execute("select person from aliases where player = ?", [player]).fetchone()
    return int(row[0]) if row else player


def spellings(db: Database, person: int) -> list[int]:
    """The players who are this person; none if the person was merged into another."""
    rows = db.conn.execute(
        "select player from aliases where person = :id"
        " union select :id where not exists (select 1 from aliases where player = :id)",
        {"id": person},
    )
    return [player for (player,) in rows]


def copies_seating(db: Database, players: Iterable[int]) -> list[int]:
    rows = db.execute(f"select distinct copy {THEIR_SIDES} order by copy", {"ids": listed(players)})
    return [copy for (copy,) in rows]


def kin(db: Database, person: int) -> list[int]:
    """The players under whom notes on this person may have been made."""
    own = spellings(db, person)
    twins = db.conn.execute(
        "select twin from twins where player in (select value from json_each(?))", [listed(own)]
    )
    return [*own, *(twin for (twin,) in twins)]


def names(db: Database, players: Iterable[int] | None = None) -> dict[int, str]:
    """As reports show them, and as `find` takes them; everybody's by default.

    Namesakes are told apart by their federation ids, and an id with two names shows both.
    """
    query = "select id, key, name, folded, id in (select player from aliases) from players"
    if players is None:
        rows = db.execute(query).fetchall()
    else:
        rows = db.execute(
            f"{query} where folded in"
            " (select folded from players where id in (select value from json_each(?)))",
            [listed(players)],
        ).fetchall()
    outdated = superseded(db)
    bearers = Counter(
        folded for player, *_, folded, merged in rows if not (merged or player in outdated)
    )
    shown = {
        player: f"{name} #{key[3:]}" if bearers[folded] + merged > 1 and key[:3] == "id:" else name
        for player, key, name, folded, merged in rows
    }
    return shown | {player: _BETWEEN_NAMES.join(all_) for player, all_ in shared_ids(db).items()}


def shared_ids(db: Database) -> dict[int, list[str]]:
    """All the names of each player whose federation id has come with unlike ones."""
    seen: dict[int, set[str]] = defaultdict(set)
    for player, *both in db.execute("""
        select distinct player, players.name, other_names.name
        from other_names join players on players.id = player
    """):
        seen[player].update(both)
    return {player: _one_for_each_person(names) for player, names in seen.items()}


def _one_for_each_person(names: Iterable[str]) -> list[str]:
    kept: list[str] = []
    for name in sorted(names, key=_preference, reverse=True):
        if all(unlike(name, other) for other in kept):
            kept.append(name)
    return sorted(kept)
