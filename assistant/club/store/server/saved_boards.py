"""The boards that members have shown, a wallet at a time, and each channel's place among them."""

from __future__ import annotations

from collections.abc import Sequence

from sqlite_utils import Database

from assistant.bridge import Board
from assistant.club.store import erasure
from assistant.club.store.connection import writing
from assistant.club.store.entries import digest
from assistant.formats import jsonl

MOST_BYTES = 64 * 2**20
"""Of one server's wallets. Past this, the oldest go."""


def keep(db: Database, boards: Sequence[Board], truncated: bool, now: int) -> str:
    """Returns the wallet's key, which is the same for the same boards. Takes the write lock."""
    erased = erasure.erased_keys(db)
    texts = [jsonl.encode(erasure.without(board, erased)) for board in boards]
    key = digest(truncated, *texts).hex()[:20]
    with writing(db):
        if not db.execute(
            "update server_wallets set kept_at = ? where key = ?", [now, key]
        ).rowcount:
            row = [key, now, len(texts), sum(map(len, texts)), truncated]
            db.execute("insert into server_wallets values (?, ?, ?, ?, ?)", row)
            db.conn.executemany(
                "insert into server_boards values (?, ?, ?)",
                [(key, place, text) for place, text in enumerate(texts)],
            )
            db.execute(
                """
                delete from server_wallets where key != ? and key in (
                    select key from (
                        select key, sum(bytes) over (order by kept_at desc, rowid desc) as total
                        from server_wallets
                    ) where total > ?
                )
                """,
                [key, MOST_BYTES],
            )
    return key


def board(db: Database, key: str, place: int) -> tuple[Board, int] | None:
    """With the number of boards in its wallet."""
    row = db.execute(
        "select json, boards from server_boards join server_wallets on key = wallet"
        " where key = ? and place = ?",
        [key, place],
    ).fetchone()
    return (jsonl.decode(row[0]), row[1]) if row else None


def boards(db: Database, key: str) -> tuple[tuple[Board, ...], bool]:
    """With whether they are only the start of a file."""
    rows = db.execute(
        "select json, truncated from server_boards join server_wallets on key = wallet"
        " where key = ? order by place",
        [key],
    ).fetchall()
    return tuple(jsonl.decode(text) for text, _ in rows), bool(rows and rows[0][1])


def turn_to(db: Database, channel: int, key: str, place: int) -> None:
    db.execute(
        "insert or replace into server_channels select ?, key, ? from server_wallets where key = ?",
        [channel, place, key],
    )


def current(db: Database, channel: int) -> tuple[str, int] | None:
    row = db.execute(
        "select wallet, place from server_channels where channel = ?", [channel]
    ).fetchone()
    return (row[0], row[1]) if row else None


def forget_before(db: Database, time: int) -> None:
    db.execute("delete from server_wallets where kept_at < ?", [time])
