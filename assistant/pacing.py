"""Letting an event loop go first, since a busy thread takes half of the interpreter from it."""

from __future__ import annotations

import asyncio
import contextlib
import threading
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

_T = TypeVar("_T")

_SECONDS_A_TURN = 0.002
_BUSY_SECONDS = 0.002  # a loop that takes longer to answer is working
_REST_SECONDS = 0.02
_MOST_SAVED_SECONDS = 0.2


class Pace:
    """A thread never waits for longer than it has worked, so a busy loop cannot starve it."""

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop, self._resumed, self._saved = loop, time.perf_counter(), 0.0

    def __call__(self, items: Iterable[_T]) -> Iterator[_T]:
        for item in items:
            if (now := time.perf_counter()) - self._resumed > _SECONDS_A_TURN:
                may_wait = min(self._saved + now - self._resumed, _MOST_SAVED_SECONDS)
                self._give_way(until=now + may_wait)
                self._resumed = time.perf_counter()
                self._saved = may_wait - (self._resumed - now)
            yield item

    def _give_way(self, until: float) -> None:
        while (asked := time.perf_counter()) < until:
            answered = threading.Event()
            with contextlib.suppress(RuntimeError):  # the loop has closed
                self._loop.call_soon_threadsafe(answered.set)
            answered.wait(until - asked)
            if (now := time.perf_counter()) - asked < _BUSY_SECONDS:
                return
            time.sleep(max(0, min(_REST_SECONDS, until - now)))
