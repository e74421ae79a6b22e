"""The program that every child process runs. `processes` is the parent's side.

Calls come down standard input and replies go up standard output, both pickled.
"""

from __future__ import annotations

import os
import pickle
import queue
import signal
import sys
import threading
import traceback
from contextlib import suppress
from typing import BinaryIO, Literal, NoReturn, TypeAlias

from assistant.errors import KibitzError

Reply: TypeAlias = Literal["news", "result", "error"]


def _serve() -> NoReturn:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    if sys.platform != "win32":
        os.nice(5)  # a key press goes first
    calls, replies = _take_pipes()
    waiting: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(calls, waiting), daemon=True).start()

    def reply(kind: Reply, content: object) -> None:
        replies.write(pickle.dumps((kind, content)))
        replies.flush()

    while True:
        function, arguments, wants_news = pickle.loads(waiting.get())
        if wants_news:
            arguments = (lambda news: reply("news", news), *arguments)
        try:
            reply("result", function(*arguments))
        except KibitzError as error:
            reply("error", error)


def _take_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Out of reach of libraries: one that printed would garble a reply, and on Windows one that
    is being loaded hangs for as long as another thread waits on standard input."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return pipes


def _listen(calls: BinaryIO, waiting: queue.SimpleQueue[bytes]) -> NoReturn:
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            waiting.put(pickle.load(calls))
    # The parent is gone, perhaps killed. Do not outlive it, even in the middle of a call.
    os._exit(0)


if __name__ == "__main__":
    try:
        _serve()
    except Exception as error:
        traceback.print_exc()
        # The parent quotes the last line, which in a traceback may be the end of a long message.
        print(f"{type(error).__name__}:", *str(error).split(), file=sys.stderr, flush=True)  # noqa: T201
        os._exit(1)
