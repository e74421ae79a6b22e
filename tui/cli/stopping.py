"""Ending cleanly on Ctrl-C, on `kill`, and when the terminal closes."""

from __future__ import annotations

import contextlib
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator

_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]
_GRACE_SECONDS = 3.0

last_acts: list[Callable[[], object]] = []
"""What must be cleared away even if unwinding runs out of time."""


@contextlib.contextmanager
def stoppable() -> Iterator[None]:
    """A signal unwinds the command, and then ends the process without a word.

    A thread cannot be interrupted, and may wait on a pipe for ever. So unwinding has a time limit,
    and a second signal cuts it short. Neither harms a club.
    """
    before = {each: signal.getsignal(each) for each in _SIGNALS}
    heeded = [each for each in _SIGNALS if before[each] is not signal.SIG_IGN]  # as under nohup
    received: list[int] = []

    def unwind(number: int, _frame: object) -> None:
        import logging

        received.append(number)
        for each in heeded:
            signal.signal(each, signal.SIG_DFL)
        logging.disable()  # asyncio would report the tasks that were cut short
        threading.Timer(_GRACE_SECONDS, _die, [number]).start()
        raise KeyboardInterrupt

    for each in heeded:
        signal.signal(each, unwind)
    try:
        yield
    finally:
        if received:
            _die(received[0])
        for each in heeded:
            signal.signal(each, before[each])


def _die(number: int) -> None:
    """By the signal itself where there is such a thing: only then does a shell leave its loop."""
    from assistant import system

    for act in (system.kill_all, system.discard_drafts, *last_acts):
        act()
    if sys.platform != "win32":
        os.kill(os.getpid(), number)
    os._exit(128 + number)
