"""Where a command's output goes: results to stdout, everything else to stderr."""

from __future__ import annotations

import contextlib
import json
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, Protocol

import click

from assistant.display import printable
from assistant.system import draft

if TYPE_CHECKING:
    from rich.console import Console, RenderableType


def warn(message: object) -> None:
    # Not click.echo, which would bypass the progress bar's hold on stderr and write across it.
    sys.stderr.write(printable(str(message)) + "\n")


def say(sentence: object) -> None:
    click.echo(printable(str(sentence)))


def emit(record: object) -> None:
    click.echo(json.dumps(record))


def show(*parts: RenderableType) -> None:
    console = _console()
    if not console.is_terminal:
        console.width = max(console.width, 120)
    for part in parts:
        console.print(part)


@contextlib.contextmanager
def writing_to(path: Path | None) -> Iterator[BinaryIO]:
    """Standard output, or a file that takes the place of `path` only once it is whole."""
    if path is None:
        yield sys.stdout.buffer
    else:
        with draft(path) as partial, partial.open("wb") as file:
            yield file


@contextlib.contextmanager
def live() -> Iterator[Callable[[RenderableType], None]]:
    """A preview that each call replaces, and that vanishes at the end. Only on a terminal."""
    from rich.live import Live

    console = _console()
    if not console.is_interactive:
        yield lambda _: None
        return
    with Live(console=console, transient=True, auto_refresh=False) as region:
        yield lambda content: region.update(content, refresh=True)


class Advance(Protocol):
    def __call__(self, share: float | None, note: str = "") -> None: ...


@contextlib.contextmanager
def progress_bar(title: str) -> Iterator[Advance]:
    """A bar on stderr. Off a terminal, a line for each tenth of the way."""
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn

    console = _console(stderr=True)
    if not console.is_interactive:
        yield _progress_lines(title)
        return
    columns = (
        title,
        BarColumn(),
        TaskProgressColumn(),
        TimeRemainingColumn(),
        "{task.description}",
    )
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=None)

        def advance(share: float | None, note: str = "") -> None:
            bar.update(task, total=None if share is None else 1, completed=share, description=note)

        yield advance


def _console(*, stderr: bool = False) -> Console:
    """One that takes all text as it is."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def _progress_lines(title: str) -> Advance:
    shown = 0

    def advance(share: float | None, note: str = "") -> None:
        nonlocal shown
        if share and shown < int(share * 10) < 10:
            shown = int(share * 10)
            warn(f"{title} [{'#' * shown:<10}] {share:.0%} {note}".rstrip())

    return advance
