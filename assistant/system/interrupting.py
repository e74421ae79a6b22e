"""Work in a thread that ends when its caller is cancelled."""

from __future__ import annotations

import asyncio
import threading
from collections.abc import Callable
from typing import TypeVar

_T = TypeVar("_T")

GRACE_SECONDS = 0.25
"""Ordinary work ends by itself in this time, and so is never cut short."""


async def in_thread(job: Callable[[], _T]) -> _T:
    """Like `asyncio.to_thread`, but cancelling interrupts the job much as Ctrl-C would.

    So the job must change nothing that outlasts it. One call into C, such as a pattern's match,
    still runs to its end: only a child process can be stopped at any moment.
    """
    lock, running = threading.Lock(), set[int]()

    def run() -> _T:
        running.add(threading.get_ident())
        try:
            return job()
        finally:
            with lock:  # the thread goes on to other jobs, which must not be hit
                running.clear()

    def interrupt() -> None:
        import ctypes

        with lock:
            for thread in running:
                ctypes.pythonapi.PyThreadState_SetAsyncExc(
                    ctypes.c_ulong(thread), ctypes.py_object(asyncio.CancelledError)
                )

    try:
        return await asyncio.to_thread(run)
    except asyncio.CancelledError:
        timer = threading.Timer(GRACE_SECONDS, interrupt)  # the event loop may be about to end
        timer.daemon = True
        timer.start()
        raise
