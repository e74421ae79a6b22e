"""Each pair's sums of scores: a cache, so that a report does not have to read every board."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

import numpy as np
from sqlite_utils import Database

from assistant.store.connection import writing

_PAIRS_A_TRANSACTION = 100

_MARK_STALE = """
    insert into pairs
    select min(a.person, b.person), max(a.person, b.person), 0, 1
    from sides join people a on a.player = first join people b on b.player = second
    where copy = ?
    on conflict do update set stale = 1 where not stale
"""

_BOARDS_OF_PAIR = """
    select deal, record, sides.copy, side, seats_known, first, second, seat, detector, terms
    from sides
    join copies on copies.id = sides.copy and current
    left join scores on scores.copy = sides.copy and seat % 2 = side
    where first = ? and second = ?
"""


def mark_stale(db: Database, copy: int) -> None:
    """Note that the pairs at this table need counting again. It survives a crash."""
    db.conn.execute(_MARK_STALE, [copy])


def refresh(db: Database) -> None:
    """Count again every pair that is marked stale."""
    stale = f"select low, high from pairs where stale limit {_PAIRS_A_TRANSACTION}"
    while pairs := db.execute(stale).fetchall():
        with writing(db):
            for low, high in pairs:
                _recount(db, low, high)


def spellings(db: Database, person: int) -> list[int]:
    """The players who are this person; none if the person was merged into another."""
    rows = db.conn.execute(
        "select player from aliases where person = :id"
        " union select :id where not exists (select 1 from aliases where player = :id)",
        {"id": person},
    )
    return [player for (player,) in rows]


def _recount(db: Database, low: int, high: int) -> None:
    lows, highs = spellings(db, low), spellings(db, high)
    seatings = {seating for a in lows for b in highs for seating in ((a, b), (b, a))}
    rows = [row for seating in seatings for row in db.conn.execute(_BOARDS_OF_PAIR, seating)]
    # A deal counts once. Of several records, prefer a scored one, then go by identity and not
    # by arrival, so that the order of imports does not matter.
    rows.sort(key=lambda row: (row[-1] is None, row[1], row[3]))
    counted: dict[bytes, tuple[int, int]] = {}
    terms: dict[tuple[int | None, str], list[bytes]] = defaultdict(list)
    for deal, _, copy, side, seats_known, first, second, seat, detector, score in rows:
        if counted.setdefault(deal, (copy, side)) == (copy, side) and score:
            actor = low if (first if seat < 2 else second) in lows else high
            terms[actor if seats_known and low != high else None, detector].append(score)
    db.conn.execute("delete from pairs where low = ? and high = ?", [low, high])
    if counted:
        db.conn.execute("insert into pairs values (?, ?, ?, 0)", [low, high, len(counted)])
        db.conn.executemany(
            "insert into tallies values (?, ?, ?, ?, ?)",
            [(low, high, *whose, _sum(scores)) for whose, scores in terms.items()],
        )


def _sum(scores: Iterable[bytes]) -> bytes:
    rows = [np.frombuffer(score, "<i4") for score in scores]
    return bytes(np.sum(rows, axis=0, dtype="<i8").data)
