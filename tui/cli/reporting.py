"""Where a command's output goes: results to stdout, everything else to stderr."""

from __future__ import annotations

import contextlib
import io
import json
import signal
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, Protocol

import click

from assistant import KibitzError
from assistant.files import replaceable
from assistant.text import printable

if TYPE_CHECKING:
    from rich.console import RenderableType


class Commands(click.Group):
    """A command group that turns our errors into one sentence and exit status 1."""

    def invoke(self, ctx: click.Context) -> object:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):  # a pipe on Windows would refuse ♠
                stream.reconfigure(encoding="utf-8", errors="replace")
        try:
            outcome = super().invoke(ctx)
            sys.stdout.flush()
            return outcome
        except BrokenPipeError:
            raise  # click leaves quietly
        except OSError as error:  # a full disk, most likely
            warn(f"{error.filename or 'The output'} cannot be used: {error.strerror}.")
            sys.stdout = io.StringIO()  # or Python would try to flush it again on the way out
            ctx.exit(1)
        except KibitzError as error:
            warn(error)
            ctx.exit(1)


def warn(message: object) -> None:
    # Not click.echo, which would bypass the progress bar's hold on stderr and write across it.
    sys.stderr.write(printable(str(message)) + "\n")


def emit(record: object) -> None:
    click.echo(json.dumps(record))


def show(*parts: RenderableType) -> None:
    from rich.console import Console

    console = Console(markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        console.width = max(console.width, 120)
    for part in parts:
        console.print(part)


@contextlib.contextmanager
def writing_to(path: Path | None) -> Iterator[BinaryIO]:
    """Standard output, or a file that takes the place of `path` only once it is whole."""
    if path is None:
        yield sys.stdout.buffer
        return
    partial = path.with_name(f".{path.name}.partial")
    try:
        target = replaceable(path)
        partial = target.with_name(partial.name)
        with partial.open("wb") as file:
            yield file
        partial.replace(target)
    except OSError as error:
        raise KibitzError(f"{path} cannot be written: {error.strerror}.") from error
    finally:
        with contextlib.suppress(OSError):
            partial.unlink()


@contextlib.contextmanager
def live() -> Iterator[Callable[[RenderableType], None]]:
    """A preview that each call replaces, and that vanishes at the end. Only on a terminal."""
    from rich.console import Console
    from rich.live import Live

    console = Console(markup=False, emoji=False, highlight=False)
    if not console.is_interactive:
        yield lambda _: None
        return
    with Live(console=console, transient=True, auto_refresh=False) as region:
        yield lambda content: region.update(content, refresh=True)


def read_line(prompt: str) -> str:
    """Like `input`, with line editing where there is any, and Ctrl-C working under asyncio."""
    with contextlib.suppress(ImportError):
        import readline  # noqa: F401 (importing it is what turns it on)
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        return input(prompt)
    finally:
        signal.signal(signal.SIGINT, handler)


class Advance(Protocol):
    def __call__(self, share: float | None, note: str = "") -> None: ...


@contextlib.contextmanager
def progress_bar(title: str) -> Iterator[Advance]:
    """A bar on stderr. Off a terminal, a line for each tenth of the way."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn

    console = Console(stderr=True)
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


def _progress_lines(title: str) -> Advance:
    shown = 0

    def advance(share: float | None, note: str = "") -> None:
        nonlocal shown
        if share and shown < int(share * 10) < 10:
            shown = int(share * 10)
            warn(f"{title} [{'#' * shown:<10}] {share:.0%} {note}".rstrip())

    return advance
