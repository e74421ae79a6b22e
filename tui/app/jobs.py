"""Work in the background, whose failure is told and never closes the app."""

from __future__ import annotations

import asyncio
import traceback
from collections.abc import Awaitable, Callable
from functools import partial, wraps
from typing import Any, ParamSpec

from assistant import KibitzError
from assistant.display import printable
from assistant.system import data_folder
from tui.app.state import try_to_write

PAUSE_SECONDS = 0.15
_P = ParamSpec("_P")


def job(group: str) -> Callable[[Callable[_P, Awaitable[None]]], Callable[_P, None]]:
    """Calling a widget's method starts it, and cancels that widget's last job of this group."""

    def decorate(method: Callable[..., Awaitable[None]]) -> Callable[..., None]:
        async def run(node: Any, *args: Any, **kwargs: Any) -> None:
            try:
                await method(node, *args, **kwargs)
            except Exception as error:
                node.state.complain(explained(error))

        @wraps(method)
        def start(node: Any, *args: Any, **kwargs: Any) -> None:
            work = partial(run, node, *args, **kwargs)
            node.run_worker(work, method.__name__, group, exclusive=True)

        return start

    return decorate


async def pause(times: int = 1) -> None:
    """Slow work is not started for a board or a pair that is only being paged past."""
    await asyncio.sleep(times * PAUSE_SECONDS)


def explained(error: Exception) -> str:
    """A sentence for the user. A fault of our own also leaves its traceback in a file."""
    if isinstance(error, KibitzError):
        return printable(str(error))
    log = data_folder() / "fault.txt"
    # Not its message, which could name a player and would outlast their erasure.
    details = "".join([*traceback.format_tb(error.__traceback__), type(error).__name__])
    try_to_write(log, details.encode(errors="replace").decode())
    return f"That failed through a fault in Kibitz. The details are in {log}."
