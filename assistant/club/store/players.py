"""From a name to a player, and back. `persons.py` says which players are one person."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from difflib import get_close_matches
from typing import NamedTuple

from sqlite_utils import Database

from assistant.bridge import Player
from assistant.bridge.names import abbreviates, name_key, own_number, player_key
from assistant.club.store import checksums
from assistant.club.store.connection import listed
from assistant.errors import AmbiguousError, ClubError

THEIR_SIDES = """
    from sides where (first in (select value from json_each(:ids))
                   or second in (select value from json_each(:ids)))
"""

HAS_SEATS = """(
    exists (select 1 from sides cross join copies on copies.id = copy where first = {0} and current)
    or exists (
        select 1 from sides cross join copies on copies.id = copy where second = {0} and current
    )
)"""
"""Whether the player in some column has boards under that very name."""

_PERSON = "coalesce((select person from aliases where player = players.id), players.id)"

SEATED = f"""({HAS_SEATS.format(_PERSON)} or exists (
    select 1 from aliases others where person = {_PERSON} and {HAS_SEATS.format("others.player")}
))"""
"""Whether a row of `players` has boards, under any spelling. A name outlasts its boards when a
verdict or a digest refers to it, so the others must never be shown to members."""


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


class _Bearer(NamedTuple):
    """One of the players who answer to some name or id."""

    player: int
    person: int
    name: str
    number: str
    seated: bool


_BEARERS = f"select id, {_PERSON}, name, number, {SEATED} from players"


def enrol(db: Database, key: str, player: Player) -> int:
    """A player who may be new. Call it inside `writing`."""
    name = player.name.rstrip("# ") or f"#{player.federation_id}"
    row = db.execute("select id, name from players where key = ?", [key]).fetchone()
    if not row:
        [row] = db.execute(
            "insert into players values (null, ?, ?, ?, ?, 0) returning id, name",
            [key, name, name_key(name), own_number(player)],
        )
    elif preference(name) > preference(row[1]):
        db.execute("update players set name = ? where id = ?", [name, row[0]])
    return int(row[0])


def preference(name: str) -> tuple[bool, int, bool, str]:
    """The fullest spelling is shown, whichever came first."""
    return name[0] != "#", len(name_key(name)), name not in (name.lower(), name.upper()), name


def lookup(db: Database, name: str) -> int | None:
    """By name, or by federation id written as reports write it: "#123" or "Ann Lee #123"."""
    bearers = _bearers(db, "folded = ?", name_key(name))
    if not bearers and "#" in name:
        written = Player(*name.rsplit("#", 1))
        bearers = _bearers(db, "key = ?", player_key(written))
        bearers = bearers or _bearers(db, "number = ? and number != ''", own_number(written))
        bearers = [each for each in bearers if abbreviates(written.name, each.name)]
    likely = [each for each in bearers if each.seated] or bearers
    if plain := [each for each in likely if not each.number]:
        return plain[0].player
    if len({each.person for each in likely}) > 1:
        options = " or ".join(sorted(_telling_apart(each, likely) for each in likely))
        raise AmbiguousError(f"Several players are called {name!r}: say {options}.")
    return min(likely, key=lambda each: each.player != each.person).player if likely else None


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


def other_names(db: Database, person: int) -> list[str]:
    """As which the person is also known."""
    shown = names(db, own := spellings(db, person))
    return sorted({shown[each] for each in own} - {shown[person], _name_of(db, person)})


def copies_seating(db: Database, players: Iterable[int]) -> list[int]:
    rows = db.execute(f"select distinct copy {THEIR_SIDES} order by copy", {"ids": listed(players)})
    return [copy for (copy,) in rows]


def names(db: Database, players: Iterable[int] | None = None) -> dict[int, str]:
    """As reports show them, and as `find` takes them; everybody's by default.

    Namesakes are told apart by their federation ids.
    """
    query = "select id, name, folded, number from players"
    if players is None:
        rows = db.execute(query).fetchall()
    else:
        query += " where id in (select value from json_each(?))"
        rows = db.execute(query, [listed(players)]).fetchall()
    checksums.check(all(name_key(name) == folded for _, name, folded, _ in rows))
    shown = {player: name for player, name, _, _ in rows}
    namesakes = defaultdict(list)
    for *bearer, folded in db.execute(
        f"select id, {_PERSON}, name, number, {SEATED}, folded from players where folded in ("
        " select folded from players own where id in (select value from json_each(?)) and exists ("
        "  select 1 from players other where other.folded = own.folded and other.id != own.id))",
        [listed(player for player, *_, number in rows if number)],
    ):
        namesakes[folded].append(_Bearer(*bearer))
    for bearers in namesakes.values():
        for own in bearers:
            if (
                own.player in shown
                and own.number
                and any(_is_rival(other, own) for other in bearers)
            ):
                shown[own.player] = f"{own.name} #{own.number}"
    return shown


def written_names(db: Database) -> dict[int, str]:
    """Everybody's, as the records have them."""
    return dict(db.execute("select id, name from players"))


def _is_rival(other: _Bearer, own: _Bearer) -> bool:
    """Whether the plain name would not be enough to find `own`."""
    if other.person == own.person:
        return other.player == other.person and other.number not in ("", own.number)
    return other.seated or not own.seated


def _bearers(db: Database, condition: str, value: str | None) -> list[_Bearer]:
    return [_Bearer(*row) for row in db.execute(f"{_BEARERS} where {condition}", [value])]


def _telling_apart(own: _Bearer, bearers: Iterable[_Bearer]) -> str:
    shares_id = any(other.number == own.number and other != own for other in bearers)
    return repr(f"{own.name} #{own.number}") if shares_id else f"#{own.number}"


def _name_of(db: Database, player: int) -> str:
    return str(db.execute("select name from players where id = ?", [player]).fetchone()[0])
