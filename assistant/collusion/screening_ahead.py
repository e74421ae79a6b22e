"""Scoring a long import on a second core: one batch is screened while the last is being stored.

The child gets arrays on stdin, with no names in them, and ends when stdin does.
"""

from __future__ import annotations

import contextlib
import pickle
import signal
import sys
from collections.abc import Generator, Iterator, Sequence
from itertools import chain

from assistant import children
from assistant.bridge import Board
from assistant.collusion.screen import Score, Screen, scores_of, tables_of
from assistant.errors import ClubError

_Batch = Sequence[Board]


def scored(batches: Iterator[_Batch]) -> Generator[tuple[_Batch, list[list[Score]]]]:
    """Each batch with its `Screen.score`. A single batch is not worth a process."""
    for first in batches:
        yield first, Screen.load().score(first)
        if second := next(batches, None):
            yield from _scored_apart(chain([second], batches))


def _scored_apart(batches: Iterator[_Batch]) -> Iterator[tuple[_Batch, list[list[Score]]]]:
    child = children.start(__name__)
    assert child.stdin
    assert child.stdout
    sent: tuple[_Batch, list[int]] | None = None
    try:
        for batch in chain(batches, [()]):
            places, tables = tables_of(batch)
            try:
                turns = pickle.load(child.stdout) if sent else {}
                pickle.dump(tables, child.stdin)
                child.stdin.flush()
            except (EOFError, OSError, pickle.UnpicklingError):
                raise ClubError("The screen stopped unexpectedly. Import again.") from None
            if sent:
                yield sent[0], scores_of(len(sent[0]), sent[1], turns)
            sent = batch, places
    finally:
        child.kill()
        with contextlib.suppress(OSError), child:  # closes its pipes, and waits for it
            pass


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    with contextlib.suppress(EOFError):
        while True:
            pickle.dump(Screen.load().turns(pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve()
