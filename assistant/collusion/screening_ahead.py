"""Scoring a long import on a second core: one batch is screened while the last is being stored.

The child gets arrays on stdin, with no names in them, and ends when stdin does.
"""

from __future__ import annotations

import contextlib
import pickle
import sys
from collections.abc import Generator, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import TypeVar

from assistant import children
from assistant.bridge import Board
from assistant.collusion.probes.tables import Tables
from assistant.collusion.scores import Scores
from assistant.collusion.screen import Screen, in_places, tables_of
from assistant.errors import ClubError

_Tag = TypeVar("_Tag")


def scored(
    batches: Iterable[tuple[_Tag, Sequence[Board]]],
) -> Generator[tuple[_Tag, list[Scores]]]:
    """Each batch's tag, with the `Screen.score` of its boards. One is not worth a process."""
    batches = iter(batches)
    for tag, boards in islice(batches, 1):
        yield tag, Screen.load().score(boards)
    if second := next(batches, None):
        yield from _scored_apart(chain([second], batches))


def _scored_apart(
    batches: Iterable[tuple[_Tag, Sequence[Board]]],
) -> Iterator[tuple[_Tag, list[Scores]]]:
    with _Child() as child:
        sent: list[tuple[_Tag, int, list[int]]] = []

        def finished() -> list[tuple[_Tag, list[Scores]]]:
            return [(tag, in_places(size, places, child.receive())) for tag, size, places in sent]

        for tag, boards in batches:
            places, tables = tables_of(boards)
            done = finished()
            child.send(tables)
            sent = [(tag, len(boards), places)]
            yield from done
        yield from finished()


class _Child:
    def __enter__(self) -> _Child:
        self._process = children.start(__name__)
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        with contextlib.suppress(OSError), self._process:  # closes its pipes, and waits for it
            pass

    def send(self, tables: Tables) -> None:
        assert self._process.stdin
        with _explaining_death():
            pickle.dump(tables, self._process.stdin)
            self._process.stdin.flush()

    def receive(self) -> list[Scores]:
        assert self._process.stdout
        with _explaining_death():
            scores: list[Scores] = pickle.load(self._process.stdout)
        return scores


@contextlib.contextmanager
def _explaining_death() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError, pickle.UnpicklingError):
        raise ClubError("The screen stopped unexpectedly. Try again.") from None


def _serve() -> None:
    pipe = children.settle()
    with contextlib.suppress(EOFError):
        while True:
            pickle.dump(Screen.load().score_tables(pickle.load(pipe)), sys.stdout.buffer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve()
