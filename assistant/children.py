"""Running one of our modules as a process of its own: the parent's side, and the child's."""

import os
import signal
import sys
from subprocess import DEVNULL, PIPE, Popen
from typing import BinaryIO
from weakref import WeakSet

_started: WeakSet[Popen[bytes]] = WeakSet()


def command(module: str) -> list[str]:
    """`-P` keeps a user's own `models` folder from shadowing ours."""
    return [sys.executable, "-P", "-m", module]


def environment() -> dict[str, str]:
    """A child is one core's worth of work."""
    return {**os.environ, "OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}


def start(module: str) -> Popen[bytes]:
    """With pipes to and from it."""
    child = Popen(command(module), stdin=PIPE, stdout=PIPE, stderr=DEVNULL, env=environment())
    _started.add(child)
    return child


def kill_all() -> None:
    """For a process that must end before the threads that started them can stop them."""
    for child in list(_started):
        child.kill()


def settle() -> BinaryIO:
    """A child's first act. Returns the pipe from its parent, which ends when the parent does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    if sys.platform != "win32":
        os.nice(5)  # a key press goes first
    # On Windows, loading a library hangs for as long as another thread waits on standard input.
    pipe = os.fdopen(os.dup(0), "rb")
    with open(os.devnull, "rb") as nothing:  # noqa: PTH123
        os.dup2(nothing.fileno(), 0)
    return pipe
