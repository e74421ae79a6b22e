"""What the same work costs in processor time when other programs want every core.

A thread that spins as it waits for another is cheap only while both have a core to themselves.
"""

from __future__ import annotations

import datetime
import os
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple, TypeAlias

import click
import psutil

from assistant import KibitzError
from assistant.demo.files import write_season
from lab import options

Command: TypeAlias = Sequence[str | Path]

_HAND = "AKJ643.92.75.KQ3"
_LEAD = ("lead", _HAND, "--auction", "1NT P 3NT P P P")
_SCRIPT = """
import asyncio, pathlib, sys
from assistant import Engine

async def main():
    async with Engine() as engine:
        for board in (await engine.read(pathlib.Path(sys.argv[1]), limit=200)).boards:
            await engine.predict(board)
        await engine.conversation([board], seconds=0).ask("lead advice")

asyncio.run(main())
"""
# It ends when its input does, so it cannot outlive a benchmark that is killed.
_RIVAL = """
import sys, threading

def spin():
    while True:
        pass

threading.Thread(target=spin, daemon=True).start()
sys.stdin.read()
"""


class Run(NamedTuple):
    seconds: float
    """Of processor time, user and system, with the command's children's."""
    cores_taken: float
    """By other programs meanwhile, on average. It shows how idle the machine really was."""


@click.command()
@options.number("--runs", 5, "Of each kind.")
def bench_busy(runs: int) -> None:
    """Compare commands' processor time with every core busy and with none. Run nothing else.

    \b
    kibitz-lab bench-busy --runs 3
    """
    if sys.platform == "win32":
        raise KibitzError("Windows does not add up the processor time of a program's children.")
    click.echo("Seconds of processor time, and in brackets the cores that other programs took")
    click.echo(f"{'':44}{'idle':>13}{'busy':>13}{'ratio':>7}")
    with tempfile.TemporaryDirectory() as folder:
        for title, command in _commands(Path(folder)).items():
            idle, busy = both = idle_and_busy(command, runs)
            figures = "".join(f"{run.seconds:7.2f} ({run.cores_taken:.1f})" for run in both)
            click.echo(f"{title:44}{figures}{busy.seconds / idle.seconds:7.2f}")


def _commands(folder: Path) -> dict[str, Command]:
    """Each is fixed work, which no time limit cuts short. Their boards go in `folder`."""
    demo, sessions = write_season(folder, 0, datetime.date(2026, 1, 1))
    kibitz = Path(sysconfig.get_path("scripts"), "kibitz")
    return {
        "kibitz predict, one hand": [kibitz, "predict", _HAND],
        "kibitz lead, by the nets": [kibitz, *_LEAD, "--seconds", "0"],
        "kibitz lead, 50 layouts solved": [kibitz, *_LEAD, "--layouts", "50", "--seconds", "3600"],
        "kibitz import, the demo's season": [kibitz, "import", *sessions],
        "kibitz demo, with no terminal": [kibitz, "demo"],
        "Python: a session's predictions, and a lead": [sys.executable, "-c", _SCRIPT, demo.latest],
    }


def idle_and_busy(command: Command, runs: int) -> tuple[Run, Run]:
    """Medians. The two kinds take turns, so that a drift in the machine's speed hits both."""
    idle, busy = [], []
    for _ in range(runs):
        idle.append(_run(command))
        with _every_core_busy():
            busy.append(_run(command))
    return _median(idle), _median(busy)


def _median(runs: Sequence[Run]) -> Run:
    return Run(*map(statistics.median, zip(*runs, strict=True)))


def _run(command: Command) -> Run:
    """It gets a new data folder, and no variable that sets a count of threads."""
    settings = {name: value for name, value in os.environ.items() if not name.endswith("_THREADS")}
    with tempfile.TemporaryDirectory() as home:
        before = _clocks()
        subprocess.run(
            command, check=True, capture_output=True, cwd=home, env=settings | {"KIBITZ_HOME": home}
        )
        ours, everyones, elapsed = (now - then for now, then in zip(_clocks(), before, strict=True))
    return Run(ours, max(everyones - ours, 0) / elapsed)


def _clocks() -> tuple[float, float, float]:
    ours, machine = os.times(), psutil.cpu_times()
    everyones = machine.user + machine.nice + machine.system
    return ours.children_user + ours.children_system, everyones, time.perf_counter()


@contextmanager
def _every_core_busy() -> Iterator[None]:
    with ExitStack() as rivals:
        for _ in range(os.cpu_count() or 1):
            rival = subprocess.Popen([sys.executable, "-c", _RIVAL], stdin=subprocess.PIPE)
            rivals.enter_context(rival)
        yield
