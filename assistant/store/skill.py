"""A pair's or player's skill: results against the other tables, and double-dummy errors."""

from __future__ import annotations

import json
import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence

from sqlite_utils import Database

from assistant.bridge import SEATS, Seat, Side, imps
from assistant.collusion.deep_look.skill import Average, Errors, Skill

Seated = Mapping[int, Collection[Seat]]
"""For each copy, where they sat: both seats of a pair, or a player's one."""

FEWEST_BOARDS = 5

_OTHER_TABLES = """
    select own.id, own.score_ns, other.score_ns, count(*)
    from copies own join copies other on other.deal = own.deal and other.id != own.id
    where own.id in (select value from json_each(?))
      and other.current and own.score_ns not null and other.score_ns not null
    group by own.id, other.score_ns
"""


def estimate(db: Database, seated: Seated) -> Skill:
    return Skill(*_against_the_field(db, seated), *_errors(db, seated))


def record_slips(db: Database, copy: int, declarer: Seat, tricks: Sequence[int]) -> None:
    """The tricks that each seat gave away. Call it inside `writing`."""
    db.conn.execute("replace into slips values (?, ?, ?, ?, ?, ?)", [copy, int(declarer), *tricks])


def _against_the_field(db: Database, seated: Seated) -> tuple[Average | None, Average | None]:
    margins: dict[int, Counter[int]] = defaultdict(Counter)
    for copy, own, other, tables in db.execute(_OTHER_TABLES, [json.dumps(list(seated))]):
        facing = 1 if min(seated[copy]).side is Side.NS else -1
        margins[copy][facing * (own - other)] = tables
    won, beaten = [], []
    for board in margins.values():
        won.append(statistics.fmean(map(imps, board), board.values()))
        beaten.append(
            100 * statistics.fmean([(m > 0) + (m == 0) / 2 for m in board], board.values())
        )
    return _average(won), _average(beaten)


def _errors(db: Database, seated: Seated) -> tuple[Errors | None, Errors | None]:
    """As declarer, and in defence."""
    declared, defended, against, opposed = [], [], [], []
    for copy, place, *tricks in db.execute(
        "select * from slips where copy in (select value from json_each(?))",
        [json.dumps(list(seated))],
    ):
        seats, declarer = seated[copy], SEATS[place]
        if declarer in seats:
            declared.append(tricks[declarer])
            against.append((sum(tricks) - tricks[declarer]) * len(seats) / 2)
        elif declarer.partner not in seats:
            defended.append(sum(tricks[seat] for seat in seats))
            opposed.append(tricks[declarer])
    return _compared(declared, opposed), _compared(defended, against)


def _compared(own: Sequence[float], opponents: Sequence[float]) -> Errors | None:
    return Errors(average, _average(opponents)) if (average := _average(own)) else None


def _average(values: Sequence[float]) -> Average | None:
    if len(values) < FEWEST_BOARDS:
        return None
    error = statistics.stdev(values) / math.sqrt(len(values))
    return Average(len(values), statistics.fmean(values), error)
