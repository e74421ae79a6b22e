"""Sharing the workers fairly."""

from __future__ import annotations

import asyncio
import contextlib
from collections import deque
from collections.abc import AsyncIterator


class Turns:
    """A semaphore with two queues: a short question goes before all bulk work."""

    def __init__(self, count: int) -> None:
        self._free = count
        self._questions: deque[asyncio.Future[None]] = deque()
        self._bulk: deque[asyncio.Future[None]] = deque()

    @contextlib.asynccontextmanager
    async def take(self, *, bulk: bool) -> AsyncIterator[None]:
        if self._free:
            self._free -= 1
        else:
            turn = asyncio.get_running_loop().create_future()
            (self._bulk if bulk else self._questions).append(turn)
            try:
                await turn
            except asyncio.CancelledError:
                if not turn.cancelled():  # it was handed over in the same instant
                    self._pass_on()
                raise
        try:
            yield
        finally:
            self._pass_on()

    def _pass_on(self) -> None:
        while queue := self._questions or self._bulk:
            if not (turn := queue.popleft()).cancelled():
                turn.set_result(None)
                return
        self._free += 1
