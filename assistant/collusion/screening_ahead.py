"""Scoring a long import on a second core: one batch is screened while the last is being stored.

The child gets only arrays, with no names in them.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from concurrent.futures import Future
from itertools import chain, islice
from typing import TypeVar

from assistant.bridge import Board
from assistant.collusion.scores import Scores
from assistant.collusion.screen import Screen, in_places, tables_of
from assistant.errors import ClubError
from assistant.human.board_arrays import BoardArrays
from assistant.system.processes import Child, Purpose

_Tag = TypeVar("_Tag")

_SCREEN = Purpose("The screen", ClubError, "Try again.")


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
    with Child(_SCREEN) as child:
        sent: deque[tuple[_Tag, int, list[int], Future[list[Scores]]]] = deque()

        def earliest() -> tuple[_Tag, list[Scores]]:
            tag, size, places, scores = sent.popleft()
            return tag, in_places(size, places, scores.result())

        for tag, boards in batches:
            places, tables = tables_of(boards)
            sent.append((tag, len(boards), places, child.submit(_score, tables)))
            if len(sent) > 1:
                yield earliest()
        yield earliest()


def _score(tables: BoardArrays) -> list[Scores]:
    return Screen.load().score_tables(tables)
