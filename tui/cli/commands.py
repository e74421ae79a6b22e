"""A program made of commands: its table of contents, and how a failure or a signal ends it."""

from __future__ import annotations

import contextlib
import errno
import io
import os
import signal
import sys
import threading
from collections import UserDict
from collections.abc import Callable, Iterator, Mapping
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from assistant import KibitzError
from assistant.system import tune_for_command
from tui.cli.reporting import warn

_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]
_GRACE_SECONDS = 3.0

cleanups: list[Callable[[], object]] = []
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

    for clean_up in (system.kill_all, system.discard_drafts, *cleanups):
        clean_up()
    if sys.platform != "win32":
        os.kill(os.getpid(), number)
    os._exit(128 + number)


CommandList = Mapping[str, Mapping[str, tuple[str, str]]]
"""Under each heading, a command's name, its ".module:function", and its summary."""


class _OnDemand(UserDict[str, Any]):
    package: str

    def __getitem__(self, name: str) -> click.Command:
        place, summary = self.data[name]
        module, function = place.split(":")
        command: click.Command = getattr(import_module(module, self.package), function)
        command.short_help = summary
        return command


class Commands(click.Group):
    """Loads only the command that is run, and turns our errors into one sentence and status 1."""

    def __init__(self, contents: CommandList, package: str, **settings: Any) -> None:
        entries = {name: entry for part in contents.values() for name, entry in part.items()}
        settings["context_settings"] = {"help_option_names": ["-h", "--help"]}
        commands = _OnDemand(entries)
        commands.package = package
        super().__init__(commands=commands, **settings)
        self._contents = contents

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, self.commands))
        for heading, part in self._contents.items():
            with formatter.section(heading):
                formatter.write_dl([(name.ljust(width), part[name][1]) for name in part])

    def main(self, *arguments: Any, **settings: Any) -> Any:
        tune_for_command()
        _prepare_streams()
        with stoppable(), _explaining_failure():
            return super().main(*arguments, **settings)

    def invoke(self, ctx: click.Context) -> object:
        try:
            outcome = super().invoke(ctx)
        except KeyboardInterrupt:
            ctx.exit(130)  # click would say "Aborted!"
        sys.stdout.flush()
        return outcome


def _prepare_streams() -> None:
    """A scheduler may give us none, and Windows gives a pipe a code page, which has no ♠."""
    for name in ("stdin", "stdout", "stderr"):
        stream = getattr(sys, name) or Path(os.devnull).open("r+", encoding="utf-8")  # noqa: SIM115
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
        setattr(sys, name, stream)


@contextlib.contextmanager
def _explaining_failure() -> Iterator[None]:
    try:
        yield
    except KibitzError as error:
        warn(error)
        sys.exit(1)
    except OSError as error:
        if not _is_broken_pipe(error):  # a full disk, most likely
            warn(f"{error.filename or 'The output'} cannot be used: {error.strerror}.")
        sys.exit(1)
    finally:
        try:
            sys.stdout.flush()
        except OSError:
            with contextlib.suppress(OSError):  # or Python would try again on the way out
                sys.stdout.close()


def _is_broken_pipe(error: OSError) -> bool:
    """In Windows' way of saying so. click sees to everyone else's."""
    return sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
