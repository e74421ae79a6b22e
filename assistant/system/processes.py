"""Calling our own functions in a child process, which unlike a thread can always be stopped."""

from __future__ import annotations

import asyncio
import os
import pickle
import signal
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from dataclasses import dataclass
from subprocess import PIPE, Popen, TimeoutExpired
from typing import Any, Self, TypeVar
from weakref import WeakSet

from assistant.display.text import printable
from assistant.errors import KibitzError

_T = TypeVar("_T")

# `-P` keeps a user's own `models` folder from shadowing ours.
_COMMAND = [sys.executable, "-P", "-m", "assistant.system.child"]
# A child is one core's worth of work, so NumPy need not even start its other threads.
_SETTINGS = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "PYTHONIOENCODING": "utf-8"}
_DYING_SECONDS = 5
_LAST_BYTES, _LONGEST_QUOTE = 8192, 400

_started: WeakSet[Popen[bytes]] = WeakSet()


@dataclass(frozen=True)
class Purpose:
    """How a child's failure is told to the user."""

    name: str
    """To begin a sentence, such as "The solver"."""
    error: type[KibitzError]
    advice: str = ""

    def failure(self, what: str, why: str) -> KibitzError:
        return self.error(f"{self.name} {what} ({why}). {self.advice}".rstrip())


class Child:
    """A process that takes one call at a time. Leaving `with` or `async with` kills it.

    A function, its arguments and its result must all be fit to pickle. A `KibitzError` that it
    raises is raised here. If the process dies, the purpose's error says why.
    """

    def __init__(self, purpose: Purpose, folder: str | None = None) -> None:
        self._purpose = purpose
        try:
            self._complaints = tempfile.TemporaryFile()  # noqa: SIM115 (a pipe could fill up)
            self._process = Popen(
                _COMMAND,
                stdin=PIPE,
                stdout=PIPE,
                stderr=self._complaints,
                cwd=folder,
                env=os.environ | _SETTINGS,
            )
        except OSError as error:
            raise purpose.failure("could not be started", str(error.strerror)) from error
        _started.add(self._process)
        # Not asyncio's subprocesses: they serve no blocking caller, and if one dies just as it is
        # killed, they print "Unknown child process" and lose its exit status.
        self._messenger = ThreadPoolExecutor(1)
        self._gone: Future[None] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.kill().result()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    @property
    def is_alive(self) -> bool:
        return not self._gone and self._process.poll() is None

    def submit(
        self,
        function: Callable[..., _T],
        *arguments: object,
        on_news: Callable[[Any], object] | None = None,
    ) -> Future[_T]:
        """With `on_news`, the function's first argument is one that it may call with news.

        `on_news` runs in a thread, with the caller's context variables.
        """
        call = pickle.dumps((function, arguments, on_news is not None))
        return self._messenger.submit(copy_context().run, self._exchange, call, on_news)

    async def call(
        self,
        function: Callable[..., _T],
        *arguments: object,
        on_news: Callable[[Any], object] | None = None,
    ) -> _T:
        """As `submit`. Cancelling kills the child."""
        try:
            return await asyncio.wrap_future(self.submit(function, *arguments, on_news=on_news))
        except asyncio.CancelledError:
            self.kill()
            raise

    def kill(self) -> Future[None]:
        """It does not wait. The future is done once the process has gone."""
        if not self._gone:
            self._process.kill()
            self._gone = self._messenger.submit(self._clear_away)
            self._messenger.shutdown(wait=False)
        return self._gone

    async def close(self) -> None:
        await asyncio.shield(asyncio.wrap_future(self.kill()))

    def _exchange(self, call: bytes, on_news: Callable[[Any], object] | None) -> Any:
        calls, replies = self._process.stdin, self._process.stdout
        assert calls
        assert replies
        with suppress(OSError):  # reading will find it dead
            pickle.dump(call, calls)
            calls.flush()
        while True:
            try:
                kind, content = pickle.load(replies)
            except (EOFError, OSError, pickle.UnpicklingError):
                raise self._purpose.failure("stopped unexpectedly", self._why_it_died()) from None
            if kind == "result":
                return content
            if kind == "error":
                raise content
            assert on_news
            on_news(content)

    def _why_it_died(self) -> str:
        with suppress(TimeoutExpired):
            self._process.wait(_DYING_SECONDS)
        self._process.kill()
        self._complaints.seek(max(self._complaints.seek(0, os.SEEK_END) - _LAST_BYTES, 0))
        lines = self._complaints.read().decode(errors="replace").strip().splitlines()
        ending = _ending(self._process.wait())
        return f"{ending}: {printable(lines[-1][:_LONGEST_QUOTE])}" if lines else ending

    def _clear_away(self) -> None:
        self._process.wait()
        for file in (self._process.stdin, self._process.stdout, self._complaints):
            assert file
            with suppress(OSError):  # part of a call was still unsent
                file.close()


def kill_all() -> None:
    """For a process that must end before the threads that started them can stop them."""
    for process in list(_started):
        process.kill()


def _ending(status: int) -> str:
    if status >= 0:
        # Windows tells of a crash with a code that people look up in hexadecimal.
        return f"exit status {status}" if status < 256 else f"exit status 0x{status:X}"
    if -status == signal.SIGKILL:
        return "it was killed, perhaps for want of memory"
    return signal.strsignal(-status) or f"signal {-status}"
