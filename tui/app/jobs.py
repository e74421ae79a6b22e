"""Work in the background, whose failure is told and never closes the app."""

from __future__ import annotations

import traceback
from collections.abc import Awaitable, Callable
from functools import wraps
from typing import TYPE_CHECKING, Concatenate, ParamSpec, TypeVar, cast

from textual.dom import DOMNode

from assistant import KibitzError
from assistant.display import printable
from assistant.system import data_folder
from tui.app.memory import keep

if TYPE_CHECKING:
    from textual.worker import WorkType

    from tui.app.kibitz import Kibitz

_N = TypeVar("_N", bound=DOMNode)
_P = ParamSpec("_P")


def app_of(node: DOMNode) -> Kibitz:
    return cast("Kibitz", node.app)


def job(
    group: str,
) -> Callable[
    [Callable[Concatenate[_N, _P], Awaitable[None]]], Callable[Concatenate[_N, _P], None]
]:
    """Calling the method starts it, and cancels the node's last job of this group."""

    def decorate(
        method: Callable[Concatenate[_N, _P], Awaitable[None]],
    ) -> Callable[Concatenate[_N, _P], None]:
        @wraps(method)
        def start(node: _N, /, *args: _P.args, **kwargs: _P.kwargs) -> None:
            async def run() -> None:
                try:
                    await method(node, *args, **kwargs)
                except Exception as error:
                    app_of(node).complain(explained(error))

            node.run_worker(cast("WorkType[None]", run), method.__name__, group, exclusive=True)

        return start

    return decorate


def explained(error: Exception) -> str:
    """A sentence for the user. A fault of our own also leaves its traceback in a file."""
    if isinstance(error, KibitzError):
        return printable(str(error))
    log = data_folder() / "fault.txt"
    # Not its message, which could name a player and would outlast their erasure.
    details = "".join([*traceback.format_tb(error.__traceback__), type(error).__name__])
    keep(log, details.encode(errors="replace").decode())
    return f"That failed through a fault in Kibitz. The details are in {log}."
