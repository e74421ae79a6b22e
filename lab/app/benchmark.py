"""How long the app keeps a person waiting: from a key, to the frame that answers it."""

from __future__ import annotations

import asyncio
import os
import random
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from textual import events
from textual.pilot import Pilot

from assistant import formats
from assistant.bridge import DECK, SEATS, Board, Deal, Hand, Player
from lab.app.terminal import Terminal, Wait
from tui.app.club.importing import ImportStrip
from tui.app.deal import play
from tui.app.deal.view import BoardView
from tui.app.kibitz import Kibitz
from tui.app.widgets.listing import Listing
from tui.sources import SAMPLE

_STARTS = 5
_KEYS = 40
_SECONDS_BETWEEN_KEYS = 0.2

_Press = tuple[str, str]
"""A key, and words that only its answer draws."""


def measure(folder: Path, boards: int) -> dict[str, list[Wait]]:
    """The waits, by what was being done. Each board has four new players, and so two pairs."""
    file = folder / "boards.jsonl"
    file.write_text("".join(formats.write(_made_up(boards), "jsonl")), encoding="utf-8")
    _start(SAMPLE)  # compiles it
    waits = {
        "First screen": [_start(SAMPLE) for _ in range(_STARTS)],
        f"First screen, file of {boards:,} boards": [_start(file) for _ in range(_STARTS)],
    }
    app = Kibitz(file, folder / "club.db", remember=False)
    terminal = Terminal(app)

    async def session(pilot: Pilot[object]) -> None:
        async def until(ready: Callable[[], object]) -> None:
            while not ready():
                await asyncio.sleep(0.05)

        async def timed(title: str, press: Callable[[], _Press], busy: str = "") -> None:
            """So many keys, or as many as there is time for while a group of jobs is busy."""
            loop, waits[title] = asyncio.get_running_loop(), []
            while _is_busy(app, busy) if busy else len(waits[title]) < _KEYS:
                waits[title].append(await asyncio.to_thread(_time, terminal, loop, *press()))

        await until(lambda: len(app.file.boards) == boards)
        view = app.screen.query_one(BoardView)
        await until(lambda: view.scene.solution)

        def turn() -> _Press:
            place = view.listing.place
            step = 1 if place + 1 < boards else -1
            return "pagedown" if step > 0 else "pageup", f"Board {place + step + 1} "

        def step() -> _Press:
            now = view.scene.play
            assert now
            then = now.back() if now.made else now.at(1)
            return "left" if now.made else "right", play.title(replace(view.scene, play=then))

        await timed(f"Turning boards, file of {boards:,}", turn)
        await pilot.press("l")
        await timed("Stepping through the play, during a simulation", step, "ask")

        await pilot.press("escape", "3")
        club = app.screen
        club.query_one(ImportStrip).start(file, None)
        await pilot.press("1")
        await timed("Turning boards, during an import", turn, "import")

        await pilot.press("3")
        table = club.query_one(Listing)
        await until(lambda: len(table.rows) == 2 * boards)

        def scroll() -> _Press:
            return "down", "▌" + table.rows[min(table.place + 1, len(table.rows) - 1)].players[0]

        await timed(f"Moving in a table of {2 * boards:,} pairs", scroll)
        keys = [("s", f"{heading}▾") for heading in ("Pair", "Evidence", "Boards", "Lead")]
        await _each(waits, terminal, "Sorting it", keys)
        await pilot.press("slash")
        await _each(waits, terminal, "Searching it", [(c, "▌") for c in "123"])

    terminal.run(session)
    return waits


async def _each(
    waits: dict[str, list[Wait]], terminal: Terminal, title: str, presses: list[_Press]
) -> None:
    loop = asyncio.get_running_loop()
    waits[title] = [await asyncio.to_thread(_time, terminal, loop, *each) for each in presses]


def _time(terminal: Terminal, loop: asyncio.AbstractEventLoop, key: str, words: str) -> Wait:
    """From another thread, as real keys come, so that a stalled event loop counts."""
    time.sleep(_SECONDS_BETWEEN_KEYS)
    terminal.expect(words)
    pressed = Wait.so_far()
    event = events.Key(key, key if len(key) == 1 else None)
    loop.call_soon_threadsafe(terminal.app.post_message, event)
    return terminal.wait().since(pressed)


def _is_busy(app: Kibitz, group: str) -> bool:
    return any(worker.group == group and not worker.is_finished for worker in app.workers)


def _start(source: Path) -> Wait:
    """In a new process, so that Python's own start and every import count."""
    # An installed program is compiled, whatever the shell that runs this says.
    compiling = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}
    began = time.perf_counter()
    command = [sys.executable, "-m", "lab.app.terminal", str(source)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=compiling) as process:
        assert process.stdout
        if not (spent := process.stdout.readline()):
            raise RuntimeError("The app did not start.")
        return Wait(time.perf_counter() - began, float(spent))


def _made_up(count: int) -> Iterator[Board]:
    model = next(each for each in formats.read([SAMPLE]) if isinstance(each, Board))
    assert model.declarer
    shuffler = random.Random(0)
    for number in range(1, count + 1):
        cards = shuffler.sample(DECK, len(DECK))
        yield replace(
            model,
            number=str(number),
            deal=Deal(tuple(Hand.of(cards[seat::4]) for seat in SEATS)),
            players=tuple(Player(f"Wren {number}{seat}") for seat in SEATS),
            play=(cards[model.declarer.lho],),
        )
