"""What any member may know of a club. Nothing here reads a score's value or a director's note."""

from __future__ import annotations

from collections.abc import Container
from dataclasses import replace
from typing import NamedTuple

from sqlite_utils import Database

from assistant.bridge import SEATS, Board, Player, Seat
from assistant.bridge.names import name_key
from assistant.club.results.records import History, PlayedBoard
from assistant.club.store import players, records
from assistant.club.store.connection import listed

_OTHER_TABLES = 100

_SEATS = """
    select copy, side as seat from sides where first in (select value from json_each(:ids))
    union all
    select copy, side + 2 from sides where second in (select value from json_each(:ids))
"""


class Member(NamedTuple):
    person: int
    name: str
    number: str
    """The federation id, if any."""
    boards: int


def events(db: Database) -> list[str]:
    rows = db.execute(
        "select event from copies where current and event != '' group by 1 order by max(id) desc"
    )
    return [event for (event,) in rows]


def names(db: Database, typed: str, limit: int, *, unseated: bool) -> list[str]:
    rows = db.execute(
        f"select id from players where instr(folded, :typed) and (:unseated or {players.SEATED})"
        " order by instr(folded, :typed) > 1, folded limit :limit",
        {"typed": name_key(typed), "limit": limit, "unseated": unseated},
    )
    found = [player for (player,) in rows]
    shown = players.names(db, found)
    return list(dict.fromkeys(shown[player] for player in found))


def history(db: Database, name: str, limit: int) -> History:
    player = players.find(db, name)
    if not (seated := seats(db, players.person_of(db, player))):
        raise players.unknown(db, name)
    shown = players.names(db, [player])[player]
    latest = sorted(seated[:limit], key=lambda each: each[0])
    boards = records.read_dated(db, [copy for copy, _ in latest])
    own = {copy for copy, _ in seated}
    played = [
        PlayedBoard(_renamed(boards[copy], seat, shown), seat, _other_tables(db, copy, own))
        for copy, seat in latest
    ]
    played.sort(key=lambda each: str(each.board.date), reverse=True)
    return History(shown, tuple(played), len(seated))


def seats(db: Database, person: int) -> list[tuple[int, Seat]]:
    """Each record that this person sat in, with the seat, the latest first."""
    rows = db.execute(
        f"select copy, min(seat) from ({_SEATS}) cross join played using (copy)"
        " group by copy order by date desc, copy desc",
        {"ids": listed(players.spellings(db, person))},
    )
    return [(copy, SEATS[seat]) for copy, seat in rows]


def roll(db: Database) -> list[Member]:
    """Every person who has played."""
    shown = players.names(db)
    rows = db.execute(f"""
        select person, max(number), sum(
            (select count(*) from sides where first = player)
            + (select count(*) from sides where second = player)
        ) as boards
        from people join players on id = player where {players.SEATED} group by person
    """)
    return [Member(person, shown[person], number, boards) for person, number, boards in rows]


def company(db: Database, person: int) -> tuple[set[int], set[bytes]]:
    """This person's partners, and the deals that they played."""
    rows = db.execute(
        f"""
        select (select person from people where player = iif(seat < 2, second, first)), deal
        from ({_SEATS}) seats
        cross join sides on sides.copy = seats.copy and side = seat % 2
        cross join copies on copies.id = seats.copy and current
        """,
        {"ids": listed(players.spellings(db, person))},
    ).fetchall()
    return {partner for partner, _ in rows if partner}, {deal for _, deal in rows}


def _other_tables(db: Database, copy: int, own: Container[int]) -> tuple[Board, ...]:
    rows = db.execute(
        "select id from copies where deal = (select deal from copies where id = ?) and current",
        [copy],
    )
    others = [other for (other,) in rows if other not in own]
    return tuple(records.read_dated(db, others[:_OTHER_TABLES]).values())


def _renamed(board: Board, seat: Seat, name: str) -> Board:
    seated = tuple(Player(name) if each is seat else board.players[each] for each in SEATS)
    return replace(board, players=seated)
