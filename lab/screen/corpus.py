"""An archive's boards that can be evidence, held in memory to train and measure the screen."""

from __future__ import annotations

import heapq
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, fields, is_dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np

from assistant import formats
from assistant.bridge import Board, Player, Side
from assistant.bridge.names import is_robot, player_key
from assistant.collusion.eligibility import flaw
from assistant.errors import IncompleteError, UnreadableError
from assistant.human.board_arrays import NONE, BoardArrays, Ints
from models.choices import Flags

Pair = tuple[str, ...]
_Arrays = TypeVar("_Arrays", bound=Any)

_BATCH = 4096


@dataclass(frozen=True)
class Corpus:
    batches: list[BoardArrays]
    pair: Ints
    """(boards, side): a place in `pairs`, or `NONE` unless both are named people."""
    robot: Flags
    """(boards, seat)"""
    pairs: list[Pair]

    @classmethod
    def read(cls, sources: Sequence[Path], on_progress: Callable[[int, int], None]) -> Corpus:
        boards = _fit_boards(sources, on_progress)
        batches, seatings = [], []
        while batch := list(islice(boards, _BATCH)):
            batches.append(BoardArrays.of(batch))
            seatings += [board.players for board in batch]
        return cls.of(batches, seatings)

    @classmethod
    def of(cls, batches: list[BoardArrays], seatings: Sequence[Sequence[Player | None]]) -> Corpus:
        places: dict[Pair, int] = {}
        sides = (_pair(players[side::2]) for players in seatings for side in Side)
        pair = [places.setdefault(names, len(places)) if names else NONE for names in sides]
        robot = [list(map(is_robot, players)) for players in seatings]
        return cls(batches, np.reshape(pair, (-1, 2)), np.array(robot), list(places))

    @property
    def deal_hash(self) -> Ints:
        return np.concatenate([tables.deal_hash for tables in self.batches])

    @property
    def declares(self) -> Flags:
        """(boards, side)"""
        declarers = np.concatenate([tables.declarer for tables in self.batches])
        return np.asarray(declarers[:, None] % 2 == np.arange(2))

    def __len__(self) -> int:
        return len(self.pair)


def sample_boards(
    sources: Sequence[Path], count: int, seed: int, on_progress: Callable[[int, int], None]
) -> list[Board]:
    """A random choice, in random order. Raises `IncompleteError` if there are too few."""
    shuffler = random.Random(seed)
    boards = heapq.nsmallest(count, _fit_boards(sources, on_progress), lambda _: shuffler.random())
    if len(boards) < count:
        raise IncompleteError(f"This needs {count:,} boards, and the records have {len(boards):,}.")
    return boards


def _fit_boards(
    sources: Sequence[Path], on_progress: Callable[[int, int], None]
) -> Iterator[Board]:
    readings = formats.read(sources, on_progress)
    boards = (board for board in readings if isinstance(board, Board) and not flaw(board))
    if not (first := next(boards, None)):
        raise UnreadableError("None of these records has a deal and a finished auction.")
    return chain([first], boards)


def joined(parts: Sequence[_Arrays]) -> _Arrays:
    """Arrays, or dataclasses of them, end to end."""
    if not is_dataclass(first := parts[0]):
        return cast(_Arrays, np.concatenate(parts))
    columns = ([getattr(part, field.name) for part in parts] for field in fields(first))
    return cast(_Arrays, type(parts[0])(*map(joined, columns)))


def read_pairs(path: Path) -> set[Pair]:
    """Pairs from a text file with two one-word names a line."""
    lines = path.read_text(encoding="utf-8").splitlines()
    return {pair for line in lines if (pair := _pair(map(Player, line.split())))}


def _pair(players: Iterable[Player | None]) -> Pair | None:
    keys = [key for player in players if (key := player_key(player))]
    return tuple(sorted(keys)) if len(keys) == 2 else None
