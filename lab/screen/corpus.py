"""An archive's boards that can be evidence, held in memory to train and measure the screen."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from assistant.bridge import Player, Side
from assistant.bridge.names import is_robot, player_key
from assistant.collusion.bets import Bets
from assistant.collusion.probes import PROBES, Probe
from assistant.collusion.reports import Detector
from assistant.collusion.scores import LEAN, LEAN_SQUARED, TURNS, UNIT, by_probe, turns
from assistant.collusion.screen import Screen
from assistant.human.board_arrays import NONE, BoardArrays, Ints
from lab import options
from lab.archive import fit_boards
from lab.screen.cheats import Cheat, Watched
from models.choices import Flags

Pair = tuple[str, ...]
Tallies = Mapping[Detector, NDArray[np.int64]]
"""Sums of score rows, along the last axis."""
_Arrays = TypeVar("_Arrays", bound=Any)

_BATCH = 4096
_PLANTED_BOARDS = 100_000  # are enough to plant cheats on, and spare memory
_LONG_PARTNERSHIP = 100  # turns


@dataclass(frozen=True)
class Corpus:
    batches: list[BoardArrays]
    pair: Ints
    """(boards, side): a place in `pairs`, or `NONE` unless both are named people."""
    robot: Flags
    """(boards, seat)"""
    pairs: list[Pair]

    @classmethod
    def read(cls, archives: Sequence[Path]) -> Corpus:
        boards = fit_boards(archives)
        batches, seatings = [], []
        while batch := list(islice(boards, _BATCH)):
            batches.append(BoardArrays.of(batch))
            seatings += [board.players for board in batch]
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


@dataclass(frozen=True)
class Turns:
    """One detector's score rows."""

    players: Ints
    """Four times the board's number, plus the seat."""
    rows: NDArray[np.int32]

    @property
    def sides(self) -> Ints:
        """Twice the board's number, plus the side."""
        return self.players // 4 * 2 + self.players % 2

    def sums(self, groups: Ints, count: int) -> NDArray[np.int64]:
        """The tally of each group, given every turn's group or `NONE`."""
        sums = np.zeros((count + 1, self.rows.shape[1]), np.int64)
        np.add.at(sums, groups, self.rows.astype(np.int64))
        return sums[:count]


class Scored:
    """A corpus with every decision weighed, each by nets that never saw its deal."""

    def __init__(self, corpus: Corpus, screen: Screen) -> None:
        self.corpus, self._probes = corpus, screen.trained_probes
        every = max(1, len(corpus) // _PLANTED_BOARDS)
        found: dict[Detector, list[Turns]] = {detector: [] for detector in Detector}
        kept: dict[Probe, list[Watched]] = {probe: [] for probe in PROBES}
        self.sample: Flags = np.zeros(len(corpus), bool)
        """The boards on which cheats are planted."""
        start = 0
        for number, tables in enumerate(options.tracked("Screening", corpus.batches)):
            for detector, parts in found.items():
                probes = (each for p, each in self._probes.items() if p.detector is detector)
                parts.append(Turns(*turns([each.bets(tables, start) for each in probes])))
            if number % every == 0:
                self.sample[start : start + len(tables)] = True
                for probe, trained in screen.trained_probes.items():
                    kept[probe].append(Watched.of(trained, tables, start))
            start += len(tables)
        self.turns = {detector: joined(parts) for detector, parts in found.items()}
        self.watched = {probe: joined(parts) for probe, parts in kept.items()}

    @cached_property
    def sides(self) -> Tallies:
        """The score of each side of each board."""
        return {d: t.sums(t.sides, 2 * len(self.corpus)) for d, t in self.turns.items()}

    def planted(self, cheat: Cheat, random: np.random.Generator) -> Tallies:
        """Like `sides` for the `sample`, if everybody were this cheat.

        Each decision is changed where it stood, and the later ones stay as they were made.
        """
        bets: list[Bets] = [
            watched.bets(self._probes[probe], cheat.chooses(probe, watched, random))
            for probe, watched in self.watched.items()
            if probe.detector is cheat.detector
        ]
        changed = Turns(*turns(bets))
        sides = {**self.sides, cheat.detector: changed.sums(changed.sides, 2 * len(self.corpus))}
        return {detector: rows[self.sample.repeat(2)] for detector, rows in sides.items()}

    @cached_property
    def pairs(self) -> tuple[Tallies, Ints]:
        """Each real pair's tallies and boards, counting a deal once."""
        pair, deal = self.corpus.pair.ravel(), self.corpus.deal_hash.repeat(2)
        _, once = np.unique(np.column_stack([pair, deal]), axis=0, return_index=True)
        counted, count = np.full_like(pair, NONE), len(self.corpus.pairs)
        counted[once] = pair[once]
        tallies = {d: t.sums(counted[t.sides], count) for d, t in self.turns.items()}
        return tallies, np.bincount(counted[counted != NONE], minlength=count)

    def pair_biases(self, labelled: Collection[Pair]) -> dict[str, float]:
        """Of the unlabelled pairs, for each probe."""
        tallies, wanted = self.pairs[0], self.unlabelled(labelled)
        blocks = (block for d in Detector for block in by_probe(tallies[d][wanted]).swapaxes(0, 1))
        probes = (probe.name for d in Detector for probe in PROBES if probe.detector is d)
        return dict(zip(probes, map(pair_bias, blocks), strict=True))

    def unlabelled(self, labelled: Collection[Pair]) -> Flags:
        return np.array([pair not in labelled for pair in self.corpus.pairs], bool)


def pair_bias(tallies: NDArray[np.int64]) -> float:
    """The likeliest spread of these pairs' own leans, in standard deviations a turn."""
    sums = tallies[tallies[:, TURNS] >= _LONG_PARTNERSHIP * UNIT] / UNIT
    spreads = np.linspace(0, 0.2, 201)
    variance = 1 + sums[:, TURNS] * spreads[:, None] ** 2
    surprise = np.log(variance) + sums[:, LEAN] ** 2 / sums[:, LEAN_SQUARED] / variance
    return float(spreads[surprise.sum(1).argmin()])
