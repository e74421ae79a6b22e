"""Making sure that a digest has been taken, before its news is used up."""

from __future__ import annotations

import asyncio
import io
import os
import stat
import sys

from assistant import KibitzError

_PATIENCE, _STEP = 30, 0.02
"""Seconds."""


async def send(text: str, command: str) -> None:
    """To a shell command's standard input. Raises `KibitzError` unless that succeeds."""
    mailer = await asyncio.create_subprocess_shell(command, stdin=asyncio.subprocess.PIPE)
    await mailer.communicate(text.encode())
    if mailer.returncode:
        raise KibitzError(
            f"The command failed with status {mailer.returncode}, so the news is kept."
        )


async def was_read() -> bool:
    """False if standard output is a pipe whose reader goes, or stalls, without emptying it."""
    try:
        pipe = sys.stdout.fileno()
    except io.UnsupportedOperation:
        return True
    return not stat.S_ISFIFO(os.fstat(pipe).st_mode) or await asyncio.to_thread(_drains, pipe)


if sys.platform == "win32":

    def _drains(pipe: int) -> bool:
        try:
            os.fsync(pipe)  # on a pipe, this waits for the reader
        except OSError:
            return False
        return True

else:
    import fcntl
    import select
    import termios

    def _drains(pipe: int) -> bool:
        watch = select.poll()
        watch.register(pipe, select.POLLERR)
        for _ in range(round(_PATIENCE / _STEP)):
            reader_gone = watch.poll(1000 * _STEP)
            if not any(fcntl.ioctl(pipe, termios.FIONREAD, bytes(4))):
                return True
            if reader_gone:
                break
        return False
