"""A made-up club's season, with one pair who cheat."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Demo:
    db: Path
    """The club's file."""
    latest: Path
    """A PBN file of the latest session."""
    planted: tuple[str, str]
    """The pair who cheat."""
