"""Results against par. The caller solves the boards that `par_boards` lists."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TypeAlias

from assistant.bridge import Board, Side
from assistant.bridge.contract import imps
from assistant.errors import IncompleteError
from assistant.events.travellers import Event, Line, Pair

Pars: TypeAlias = Mapping[Board, int]
"""North-South's par score for boards from `par_boards`. Any may be missing."""


@dataclass(frozen=True, slots=True)
class ParResult:
    """One board, with both scores from the point of view of `side`."""

    board: Board
    side: Side
    score: int
    par: int

    @property
    def imps(self) -> int:
        return imps(self.score - self.par)


@dataclass(frozen=True, slots=True)
class PairAgainstPar:
    pair: Pair | Side
    """A direction stands for whoever sat there, when no pair is named."""
    results: tuple[ParResult, ...]

    @property
    def imps(self) -> int:
        return sum(result.imps for result in self.results)

    @property
    def average(self) -> float:
        """IMPs a board."""
        return self.imps / len(self.results)


def par_boards(event: Event) -> list[Board]:
    """What to solve: a bare board for each distinct deal, dealer and vulnerability."""
    return to_solve(line for traveller in event.travellers for line in traveller.lines)


def against_par(event: Event, pars: Pars) -> tuple[PairAgainstPar, ...]:
    """Each pair's results on the boards whose par is given, best average first.

    Raises `IncompleteError` if there are none.
    """
    seatings: list[tuple[Line, Side, Pair | Side]] = list(event.results()) or [
        (line, side, side) for each in event.travellers for line in each.lines for side in Side
    ]
    results: dict[Pair | Side, list[ParResult]] = defaultdict(list)
    for line, side, pair in seatings:
        if result := par_result(line, side, pars):
            results[pair].append(result)
    if not results:
        raise IncompleteError("Par needs all four hands, and no board with a result has a par.")
    pairs = (PairAgainstPar(pair, tuple(boards)) for pair, boards in results.items())
    return tuple(sorted(pairs, key=lambda pair: -pair.average))


def to_solve(lines: Iterable[Line]) -> list[Board]:
    return list(dict.fromkeys(_bare(line.board) for line in lines if line.board.deal.is_complete))


def par_result(line: Line, side: Side, pars: Pars) -> ParResult | None:
    par = pars.get(_bare(line.board))
    if par is None:
        return None
    return ParResult(line.board, side, line.scores[side], par if side is Side.NS else -par)


def _bare(board: Board) -> Board:
    return Board(deal=board.deal, dealer=board.dealer, vulnerability=board.vulnerability)
