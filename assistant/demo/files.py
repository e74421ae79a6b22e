"""The season on disk, as a scoring program would leave it."""

from __future__ import annotations

import datetime
from dataclasses import dataclass
from pathlib import Path

from assistant import formats
from assistant.errors import ClubError


@dataclass(frozen=True, slots=True)
class Demo:
    db: Path
    """The club's file."""
    latest: Path
    """A PBN file of the latest session."""
    planted: tuple[str, str]
    """The pair who cheat."""


def write_season(folder: Path, seed: int, today: datetime.date) -> tuple[Demo, list[Path]]:
    """A PBN file for each week. Blocks."""
    from assistant.demo.season import PLANTED, sessions  # NumPy, which `Demo` alone must not load

    paths = []
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise ClubError(f"{folder} is not empty, and made-up boards must not join real ones.")
        for boards in sessions(seed, today):
            paths.append(folder / f"{boards[0].date}.pbn")
            paths[-1].write_text("".join(formats.write(boards, "pbn")), encoding="utf-8")
    except OSError as error:
        raise ClubError(f"{folder} cannot be written: {error.strerror}.") from error
    return Demo(folder / "club.db", paths[-1], PLANTED.names), paths
