"""Which players are one person.

It is worked out afresh from the records and the directors' merges, so the order in which they came
does not matter. Two who have sat at one table are never one, whatever says that they are.
"""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping
from enum import StrEnum
from itertools import combinations
from typing import NamedTuple, TypeAlias

from sqlite_utils import Database

from assistant.bridge.names import abbreviates
from assistant.club.store.connection import listed
from assistant.club.store.players import HAS_SEATS, THEIR_SIDES, preference

_Link: TypeAlias = tuple[int, int]

_MOST_NAMES = 8
"""An id that comes with more names than this is nobody's own."""
_IN_QUESTION = f"""
    select id, name, folded, number, apart, {HAS_SEATS.format("players.id")} from players
    where folded in (select folded from players group by 1 having count(*) > 1)
       or number in (select number from players where number != '' group by 1 having count(*) > 1)
       or id in (select player from merges union select target from merges)
"""


class Objection(StrEnum):
    """Why a merge is not acted on."""

    ONE_TABLE = "that would join two who have sat at one table"
    NAMESAKES = "several players bear one of those names, so give the id as well"


class _Player(NamedTuple):
    id: int
    name: str
    folded: str
    number: str
    apart: bool
    seated: bool


def regroup(db: Database) -> list[int]:
    """Bring the aliases up to date, inside `writing`. Returns the players who are affected."""
    players = {row[0]: _Player(*row) for row in db.execute(_IN_QUESTION)}
    merges: list[_Link] = db.execute("select player, target from merges").fetchall()
    free = [player for player in players.values() if not player.apart]
    by_id = [link for group in _alike(free, lambda each: each.number) for link in _by_id(group)]
    namesakes = _alike(free, lambda each: each.folded)
    by_name = [link for group in namesakes for link in _by_name(db, group)]
    unclear = {player for group in namesakes for player in _unclear(group)}
    claimed = [merge for merge in merges if unclear.isdisjoint(merge)]

    clashes = _clashes(db, players, [*by_id, *by_name, *claimed])
    links: list[_Link] = []
    for more in (by_id, by_name):
        links += _tenable(links, more, clashes)
    upheld = _tenable(links, claimed, clashes)
    aliases = _aliases(players, links, upheld)

    objections = {player: Objection.NAMESAKES.name for player, _ in merges}
    objections |= {player: Objection.ONE_TABLE.name for player, _ in claimed}
    db.conn.executemany(
        "update merges set objection = ?2 where player = ?1 and objection is not ?2",
        (objections | dict.fromkeys(player for player, _ in upheld)).items(),
    )
    before = dict(db.execute("select player, person from aliases"))
    if not (changes := before.items() ^ aliases.items()):
        return []
    db.execute("delete from aliases")
    db.conn.executemany("insert into aliases values (?, ?)", aliases.items())
    moved = {player for change in changes for player in change}
    return [*moved, *(player for player, person in aliases.items() if person in moved)]


def _alike(players: Iterable[_Player], key: Callable[[_Player], Hashable]) -> list[list[_Player]]:
    groups = defaultdict(list)
    for player in players:
        groups[key(player)].append(player)
    return [group for value, group in groups.items() if value and len(group) > 1]


def _by_id(sharing: list[_Player]) -> Iterator[_Link]:
    """People mistype ids and borrow a spouse's, so one joins only names that fit each other."""
    if len(sharing) > _MOST_NAMES:
        return
    names = {each: "" if each.name[0] == "#" else each.name for each in sharing}
    for short in sharing:
        fuller = [full for full in sharing if abbreviates(names[short], names[full])]
        likely = [each for each in fuller if each.seated and each != short] or fuller
        fullest = max(likely, key=lambda each: preference(each.name))
        if all(abbreviates(names[each], names[fullest]) for each in likely):
            yield short.id, fullest.id


def _by_name(db: Database, namesakes: list[_Player]) -> Iterator[_Link]:
    """One file gives a player's id and the next does not."""
    numbered = [each for each in namesakes if each.number]
    likely = [each.id for each in numbered if each.seated] or [each.id for each in numbered]
    for plain in (each for each in namesakes if not each.number):
        found = likely if len(likely) == 1 or plain.seated else _successors(db, plain.id)
        if len(found) == 1:
            yield plain.id, found[0]


def _successors(db: Database, player: int) -> list[int]:
    """Those who have this player's seats in fuller copies of the same records."""
    rows = db.execute(
        f"""
        select distinct iif(old.first = :player, new.first, new.second)
        from (select * {THEIR_SIDES}) old cross join copies on id = old.copy
        cross join sides new on new.copy = winner and new.side = old.side
        """,
        {"player": player, "ids": json.dumps([player])},
    )
    return [successor for (successor,) in rows]


def _unclear(namesakes: list[_Player]) -> list[int]:
    """A name that only a list has brought, and that several who play bear."""
    several = sum(each.seated for each in namesakes) > 1
    return [each.id for each in namesakes if several and not (each.number or each.seated)]


def _clashes(db: Database, players: Mapping[int, _Player], links: list[_Link]) -> set[_Link]:
    """The linked players who have sat at one table."""
    clashes: set[_Link] = set()
    for family in _members(_groups(links)):
        seated = {player for player in family if players[player].seated}
        if len(seated) < 2:
            continue
        tables: dict[int, set[int]] = defaultdict(set)
        for copy, *pair in db.conn.execute(
            f"select copy, first, second {THEIR_SIDES}"
            " and (select current from copies where id = copy)",
            {"ids": listed(seated)},
        ):
            tables[copy] |= seated.intersection(pair)
        clashes.update(pair for table in tables.values() for pair in combinations(table, 2))
    return clashes


def _tenable(settled: list[_Link], links: list[_Link], clashes: Collection[_Link]) -> list[_Link]:
    """Those that join no two who clash. Where it takes several to do so, none is believed."""

    def joined(these: Iterable[_Link]) -> set[_Link]:
        group = _groups([*settled, *these])
        return {(a, b) for a, b in clashes if group.get(a, a) == group.get(b, b)}

    def near(pairs: Iterable[_Link], these: list[_Link]) -> set[_Link]:
        group = _groups([*settled, *these])
        troubled = {group[player] for player, _ in pairs}
        return {link for link in these if group[link[0]] in troubled}

    if not (wrong := joined(links)):
        return links
    doubted = near(wrong, links)
    culprits = {link for link in doubted if joined(doubted - {link}) != wrong}
    rest = [link for link in links if link not in culprits]
    tangled = near(joined(rest), rest)  # in a ring, no one link is to blame
    return [link for link in rest if link not in tangled]


def _aliases(
    players: Mapping[int, _Player], links: list[_Link], merges: list[_Link]
) -> dict[int, int]:
    """A person goes by the name that the merges lead to, in its fullest spelling."""
    spelling = _groups(links)
    merged = {
        spelling.get(player, player)
        for player, target in merges
        if spelling.get(player, player) != spelling.get(target, target)
    }
    sources = {player for player, _ in merges}

    def rank(number: int) -> tuple[object, ...]:
        player = players[number]
        last = spelling.get(number, number) not in merged and number not in sources
        return last, player.seated, bool(player.number), preference(player.name), player.number

    aliases: dict[int, int] = {}
    for group in _members(_groups([*links, *merges])):
        person = max(group, key=rank)
        aliases |= {player: person for player in group if player != person}
    return aliases


def _groups(links: Iterable[_Link]) -> dict[int, int]:
    """For each linked player, one that is the same for all who are linked with them."""
    neighbours = defaultdict(list)
    for one, other in links:
        neighbours[one].append(other)
        neighbours[other].append(one)
    groups: dict[int, int] = {}
    for start in neighbours:
        waiting = [start]
        while waiting:
            if (player := waiting.pop()) not in groups:
                groups[player] = start
                waiting += neighbours[player]
    return groups


def _members(groups: Mapping[int, int]) -> Iterable[list[int]]:
    members = defaultdict(list)
    for player, group in groups.items():
        members[group].append(player)
    return members.values()
