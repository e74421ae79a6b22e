"""A terminal that shows nothing, and notes when given words are written to it.

Run as a program, it starts the app and prints its processor time once the cards are drawn.
"""

from __future__ import annotations

import re
import sys
import threading
import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import NamedTuple

from textual.drivers.headless_driver import HeadlessDriver
from textual.pilot import Pilot

from assistant import KibitzError
from tui.app.kibitz import Kibitz

SIZE = (160, 50)
_ESCAPES = re.compile(r"\x1b\[[\d;?]*[a-zA-Z]")


class Wait(NamedTuple):
    """In seconds. On a busy machine the processor's time says more than the clock's."""

    clock: float
    processor: float
    """Of all the app's threads."""

    @classmethod
    def so_far(cls) -> Wait:
        return cls(time.perf_counter(), time.process_time())

    def since(self, start: Wait) -> Wait:
        return Wait(self.clock - start.clock, self.processor - start.processor)


class Terminal:
    def __init__(self, app: Kibitz) -> None:
        self.app = app
        self._wanted, self._seen = "", threading.Event()
        self._drawn_at = Wait.so_far()
        terminal = self

        class Driver(HeadlessDriver):
            @property
            def is_headless(self) -> bool:
                return False  # or frames would not be turned into text at all

            def write(self, data: str) -> None:
                terminal.note(data)

        app.driver_class = Driver

    def note(self, frame: str) -> None:
        if self._wanted and self._wanted in _ESCAPES.sub("", frame):
            self._wanted, self._drawn_at = "", Wait.so_far()
            self._seen.set()

    def expect(self, words: str) -> None:
        self._seen.clear()
        self._wanted = words

    def wait(self) -> Wait:
        """Blocks until the words expected are drawn, and says when that was."""
        if not self._seen.wait(60):
            raise KibitzError(f"{self._wanted!r} was never drawn.")
        return self._drawn_at

    def run(self, script: Callable[[Pilot[object]], Awaitable[None]] | None = None) -> None:
        async def play(pilot: Pilot[object]) -> None:
            if script:
                await script(pilot)
                self.app.exit()

        self.app.run(size=SIZE, auto_pilot=play)


def _first_screen(source: Path) -> None:
    import tui.cli.main  # noqa: F401 (the command loads it, so it is part of the wait)

    terminal = Terminal(Kibitz(source, remember=False))
    terminal.expect("Trick 1:")

    def report() -> None:
        drawn = terminal.wait()
        assert sys.__stdout__
        sys.__stdout__.write(f"{drawn.processor}\n")
        sys.__stdout__.flush()
        terminal.app.call_from_thread(terminal.app.exit)

    threading.Thread(target=report, daemon=True).start()
    terminal.run()


if __name__ == "__main__":
    _first_screen(Path(sys.argv[1]))
