"""Lead problems, and the votes on them."""

from __future__ import annotations

from collections.abc import Iterator

from sqlite_utils import Database

from assistant.bridge import DECK, Board, Card
from assistant.club.store.entries import digest
from assistant.formats import jsonl


def club_boards_at_random(db: Database, most: int) -> Iterator[Board]:
    """Drawn with no regard to who played them, or to what the screen made of them."""
    rows = db.execute(
        "select json from bodies where copy in"
        " (select id from copies where current and sound order by random() limit ?)"
        " order by random()",
        [most],
    )
    return (jsonl.decode(text) for (text,) in rows.fetchall())


def boards_set(db: Database) -> list[Board]:
    return [jsonl.decode(text) for (text,) in db.execute("select board from server_problems")]


def add(db: Database, key: str, board: Board, simulation: str, now: int) -> None:
    row = [key, now, jsonl.encode(board), simulation]
    db.execute("insert into server_problems values (?, ?, ?, ?)", row)


def read(db: Database, key: str) -> tuple[Board, str] | None:
    row = db.execute(
        "select board, simulation from server_problems where key = ?", [key]
    ).fetchone()
    return (jsonl.decode(row[0]), row[1]) if row else None


def vote(db: Database, key: str, member: int, card: Card) -> Card:
    """Returns the member's first choice, which is the one that counts."""
    ballot = [key, digest(key, member)]
    db.execute("insert or ignore into server_votes values (?, ?, ?)", [*ballot, int(card)])
    row = db.execute("select card from server_votes where problem = ? and voter = ?", ballot)
    return DECK[int(row.fetchone()[0])]


def votes(db: Database, key: str) -> dict[Card, int]:
    """Most popular first."""
    rows = db.execute(
        "select card, count(*) from server_votes where problem = ?"
        " group by card order by 2 desc, 1",
        [key],
    )
    return {DECK[card]: voters for card, voters in rows}


def forget_before(db: Database, time: int) -> None:
    db.execute("delete from server_problems where set_at < ?", [time])
