"""The deep look's stored results. They go when their copy does."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any

from sqlite_utils import Database

from assistant.bridge import Seat
from assistant.collusion.deep_look.results import Candidate, Look, TrickCount
from assistant.collusion.reports import Detector

_WAITING = """
    with ranked as (
        select low, high, row_number() over (order by level = 'too-few', evidence desc) as place
        from standings where high
    )
    select sides.copy
    from sides
    join copies on copies.id = sides.copy and current
    left join looks on looks.copy = sides.copy
    join people a on a.player = first
    join people b on b.player = second
    join ranked on low = min(a.person, b.person) and high = max(a.person, b.person)
    where looks.model is not ?
    group by sides.copy order by min(place), sides.copy desc
"""


def of_copies(db: Database, copies: Iterable[int]) -> dict[int, tuple[Look, ...]]:
    """The looks at both sides of each copy. One that the deep look has not reached is absent."""
    rows = db.execute(
        "select copy, json from looks where copy in (select value from json_each(?))",
        [json.dumps(list(copies))],
    )
    return {copy: tuple(map(_decoded, json.loads(text))) for copy, text in rows}


def waiting(db: Database, model: str) -> list[int]:
    """The copies that `model` has yet to look at, from the most suspicious pair's latest."""
    return [copy for (copy,) in db.execute(_WAITING, [model])]


def save(db: Database, copy: int, model: str, looks: Sequence[Look]) -> bool:
    """False if the copy was withdrawn meanwhile."""
    saved = db.conn.execute(
        "replace into looks select id, ?, ? from copies where id = ?",
        [model, _encoded(looks), copy],
    )
    return bool(saved.rowcount)


def _encoded(looks: Sequence[Look]) -> str:
    return json.dumps([asdict(look) for look in looks], ensure_ascii=False, separators=(",", ":"))


def _decoded(fields: dict[str, Any]) -> Look:
    fields.update(
        detector=Detector(fields["detector"]),
        seat=Seat(fields["seat"]),
        inferences=tuple(fields["inferences"]),
        candidates=tuple(Candidate(**each) for each in fields["candidates"]),
        tricks=fields["tricks"] and TrickCount(**fields["tricks"]),
    )
    return Look(**fields)
