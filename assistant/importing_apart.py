"""An import in a process of its own, since a busy thread takes half of the interpreter.

The job goes down the child's stdin, and its news comes back on stdout. Closing stdin stops it, so
it never outlives its parent for long.
"""

from __future__ import annotations

import asyncio
import datetime
import os
import pickle
import sys
import threading
from collections.abc import Callable, Sequence
from pathlib import Path

from assistant import children, importing
from assistant.errors import ClubError, KibitzError
from assistant.formats import Notice, Skipped, Source
from assistant.results import ImportProgress, ImportSummary


async def import_boards(
    club: Path,
    sources: Sequence[Source],
    date: datetime.date | None,
    on_progress: Callable[[ImportProgress], None],
    on_remark: Callable[[Skipped | Notice], None],
) -> ImportSummary:
    """The callbacks run in a thread. Cancelling kills the child, and keeps what it has stored."""
    job = pickle.dumps((club, sources, date))
    child = children.start(__name__)

    def follow() -> ImportSummary:
        assert child.stdin
        assert child.stdout
        try:
            with child:
                child.stdin.write(job)
                child.stdin.flush()
                while not isinstance(news := pickle.load(child.stdout), ImportSummary):
                    if isinstance(news, KibitzError):
                        raise news
                    on_progress(news) if isinstance(news, ImportProgress) else on_remark(news)
                return news
        except (EOFError, OSError, pickle.UnpicklingError):
            raise ClubError("The import stopped unexpectedly. What it stored stays.") from None

    try:
        return await asyncio.to_thread(follow)
    finally:
        child.kill()


def _serve() -> None:
    parent = children.settle()
    club, sources, date = pickle.load(parent)
    orphaned = threading.Event()

    def watch_parent() -> None:
        os.read(parent.fileno(), 1)  # unbuffered, or its lock would hold up our exit
        orphaned.set()

    def send(news: object) -> None:
        pickle.dump(news, sys.stdout.buffer)
        sys.stdout.buffer.flush()

    threading.Thread(target=watch_parent, daemon=True).start()
    try:
        send(importing.import_boards(club, sources, date, send, send, orphaned))
    except KibitzError as error:
        send(error)


if __name__ == "__main__":
    _serve()
