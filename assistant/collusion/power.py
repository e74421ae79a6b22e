"""What the screen could have detected in so many boards, from its measured power."""

from __future__ import annotations

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import models

_FILE = "reach.json"


def save(folder: Path, boards_needed: Mapping[str, int]) -> None:
    """For each way of cheating, in words: the boards that send four in five to review."""
    in_order = dict(sorted(boards_needed.items(), key=lambda needed: needed[1]))
    (folder / _FILE).write_text(json.dumps(in_order, indent=2) + "\n", encoding="utf-8")


@cache
def _boards_needed() -> dict[str, int]:
    path = Path(models.__file__).with_name("shipped") / _FILE
    needed: dict[str, int] = json.loads(path.read_text(encoding="utf-8"))
    return needed


def detectable(boards: int) -> str:
    """The subtlest cheating that these boards of evidence would show, and the next beyond."""
    needed = _boards_needed()
    within = [way for way in needed if needed[way] <= boards]
    beyond = [way for way in needed if needed[way] > boards]
    shown = [f"These boards would probably have revealed {way}." for way in within[-1:]]
    unshown = [f"It takes about {needed[way]:,} boards to reveal {way}." for way in beyond[:1]]
    return " ".join([*shown, *unshown, "Subtler cheating may never show."])
