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


def of_copies(db: Database, copies: Iterable[int]) -> dict[int, tuple[Look, ...]]:
    """The looks at both sides of each copy. One that the deep look has not reached is absent."""
    rows = db.execute(
        "select copy, json from looks where copy in (select value from json_each(?))",
        [json.dumps(list(copies))],
    )
    return {copy: tuple(map(_decoded, json.loads(text))) for copy, text in rows}


def _encoded(looks: Sequence[Look]) -> str:
    return json.dumps([asdict(look) for look in looks], ensure_ascii=False, separators=(",", ":"))


def _decoded(fields: dict[str, Any]) -> Look:
    return Look(
        **fields
        | {
            "detector": Detector(fields["detector"]),
            "seat": Seat(fields["seat"]),
            "inferences": tuple(fields["inferences"]),
            "candidates": tuple(Candidate(**each) for each in fields["candidates"]),
            "tricks": fields["tricks"] and TrickCount(**fields["tricks"]),
        }
    )
