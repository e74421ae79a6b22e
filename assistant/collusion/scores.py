"""A seat's scores on a board as the bytes that a club stores, and the sums of those bytes.

They are a row for each probe that weighed the seat: the probe's place in `PROBES`, then its block
of `evidence.turns`. Joining seats' bytes is all that it takes to pool them.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from assistant.collusion.bets import Bets
from assistant.collusion.evidence import COLUMNS, turns
from assistant.collusion.probes import PROBES
from assistant.collusion.reports import Detector

Scores = Sequence[bytes]
"""A board's: North's, East's, South's and West's."""
UNSCORED: Scores = (b"",) * 4

Tallies = NDArray[np.int64]
"""Sums of scores. The last two axes are (probes, columns)."""

_ROW = np.dtype([("probe", "<i4"), ("block", "<i4", COLUMNS)])


def pack(boards: int, bets: Sequence[Bets]) -> list[Scores]:
    """Each board's scores, from the bets of all `PROBES`."""
    players, blocks = zip(*(turns([each]) for each in bets), strict=True)
    rows = np.empty(sum(map(len, players)), _ROW)
    rows["probe"] = np.arange(len(bets)).repeat([len(each) for each in players])
    rows["block"] = np.concatenate(blocks)
    whose = np.concatenate(players)
    content = rows[whose.argsort(kind="stable")].tobytes()
    ends = np.bincount(whose, minlength=4 * boards).cumsum() * _ROW.itemsize
    seats = [content[start:end] for start, end in pairwise([0, *ends.tolist()])]
    return [seats[north : north + 4] for north in range(0, len(seats), 4)]


def tallies(pools: Sequence[bytes]) -> Tallies:
    """The sums of each pool of scores."""
    rows = np.frombuffer(b"".join(pools), _ROW)
    pool = np.arange(len(pools)).repeat([len(each) // _ROW.itemsize for each in pools])
    cells = (pool * len(PROBES) + rows["probe"])[:, None] * COLUMNS + np.arange(COLUMNS)
    sums = np.zeros((len(pools), len(PROBES), COLUMNS), np.int64)
    np.add.at(sums.ravel(), cells.ravel(), rows["block"].astype(np.int64).ravel())
    return sums


def of_detector(detector: Detector, sums: Tallies) -> NDArray[np.int64]:
    """Its part of several tallies, as the rows that `evidence.weigh` takes."""
    own = [place for place, probe in enumerate(PROBES) if probe.detector is detector]
    return sums[:, own].reshape(len(sums), len(own) * COLUMNS)


def detectors(scores: bytes) -> set[Detector]:
    """Those that had something to weigh."""
    return {PROBES[place].detector for place in np.frombuffer(scores, _ROW)["probe"].tolist()}
