"""How importing and the reports bear up as a club grows."""

from __future__ import annotations

import statistics
import subprocess
import sys
import sysconfig
import threading
import time
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path

from assistant.club import importing
from assistant.club.facade import Club
from assistant.club.results.records import ImportProgress
from assistant.collusion.reports import Standing
from assistant.engine import Engine
from assistant.errors import LimitError

_A_PAGE = 100
"""Boards, as the app lists them."""
_HAND = "AKJ643.92.75.KQ3"


def import_seconds(
    club: Path, archives: Sequence[Path], boards: int, on_progress: Callable[[float], None]
) -> float:
    """To read, screen, store and count the archives' first so many boards."""

    def report(news: ImportProgress) -> None:
        on_progress(news.boards / boards)

    start = time.perf_counter()
    summary = importing.import_boards(
        club, archives, None, report, lambda _: None, threading.Event(), boards
    )
    if summary.boards < boards:
        raise LimitError(f"These archives hold {summary.boards:,} boards, not {boards:,}.")
    return time.perf_counter() - start


def peak_memory() -> int | None:
    """In bytes: this process's peak so far, plus its largest child's. Windows does not say."""
    if sys.platform == "win32":
        return None
    import resource

    processes = resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN
    peak = sum(resource.getrusage(each).ru_maxrss for each in processes)
    return peak if sys.platform == "darwin" else 1024 * peak


async def report_seconds(club: Club, runs: int) -> dict[str, float]:
    """As the app and the bot wait for them, once running. Each is the median of the runs."""
    pairs = (await club.suspects()).standings
    count, first, longest = len(pairs), pairs[0], max(pairs, key=lambda pair: pair.boards)
    del pairs  # or every report would pay for the collector's walks over them

    def page(pair: Standing) -> Awaitable[object]:
        return club.dossier(*pair.players, hits=_A_PAGE)

    reports: dict[str, Callable[[], Awaitable[object]]] = {
        f"The suspects table, {count:,} pairs": club.suspects,
        f"The first suspect's page, {first.boards:,} boards": lambda: page(first),
        f"The longest partnership's page, {longest.boards:,} boards": lambda: page(longest),
        "A digest": lambda: club.digest("benchmark"),
    }
    return {
        name: statistics.median([await _seconds(report()) for _ in range(runs)])
        for name, report in reports.items()
    }


def command_seconds(club: Path, runs: int) -> dict[str, float]:
    """From starting the installed command to its exit."""
    program = Path(sysconfig.get_path("scripts"), "kibitz")

    def seconds(*words: str | Path) -> float:
        start = time.perf_counter()
        subprocess.run([program, *words], check=True, capture_output=True)
        return time.perf_counter() - start

    commands: dict[str, Sequence[str | Path]] = {
        "--help": (),
        "points": [_HAND],
        "suspects": ["--db", club],
        "digest": ["--db", club, "--preview"],
    }
    return {
        f"kibitz {name}": statistics.median(seconds(name, *words) for _ in range(runs))
        for name, words in commands.items()
    }


async def deep_look_seconds(engine: Engine, club: Club, boards: int) -> float:
    """For a board, on its one core. The first also pays for planning, and is not counted."""
    times: list[float] = []
    await engine.look_deeper(
        club, boards=boards + 1, on_progress=lambda _: times.append(time.perf_counter())
    )
    return (times[-1] - times[0]) / (len(times) - 1)


async def _seconds(work: Awaitable[object]) -> float:
    start = time.perf_counter()
    await work
    return time.perf_counter() - start
