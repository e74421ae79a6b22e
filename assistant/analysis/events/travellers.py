"""An event's boards, gathered into travellers and scored."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from assistant.analysis.events.pairs import Pair
from assistant.analysis.events.scoring import Method, awards
from assistant.bridge import Board, Side
from assistant.errors import IncompleteError


@dataclass(frozen=True, slots=True)
class Line:
    """One table's result. Each tuple is indexed by `Side`."""

    board: Board
    pairs: tuple[Pair | None, Pair | None]
    scores: tuple[int, int]
    awards: tuple[float, float] | None
    """In the unit of the event's method. `None` when no other table has a result."""


@dataclass(frozen=True, slots=True)
class Traveller:
    board: Board
    """The first record of it, for the number, the cards and the conditions."""
    lines: tuple[Line, ...]
    """North-South's best score first."""
    left_out: tuple[Board, ...]
    """Tables whose result was adjusted or is unknown."""


@dataclass(frozen=True, slots=True)
class Event:
    travellers: tuple[Traveller, ...]
    """In the order of the file."""
    method: Method
    method_assumed: bool
    """True when neither the caller nor the records named a method."""
    tables: int
    """The most that played any one board."""

    @classmethod
    def of(cls, boards: Iterable[Board], method: Method | None = None) -> Event:
        """Score the boards by `method`, or else by the one that most of them name.

        Failing both, two rooms are scored in IMPs and anything else in matchpoints.
        Raises `IncompleteError` if no board has a result.
        """
        records = list({_table_of(board): board for board in boards}.values())
        if all(board.score_ns is None for board in records):
            raise IncompleteError("None of these boards has a result to score.")
        plays: dict[Hashable, list[Board]] = {}
        for board in records:
            plays.setdefault(_comparable(board), []).append(board)
        tables = max(map(len, plays.values()))
        stated = method or _stated_method(records)
        two_rooms = tables == 2 and any(board.room for board in records)
        method = stated or (Method.CROSS_IMPS if two_rooms else Method.MATCHPOINTS)
        travellers = tuple(_traveller(played, method, tables) for played in plays.values())
        return cls(travellers, method, stated is None, tables)

    @property
    def left_out(self) -> int:
        """How many results were adjusted or are unknown."""
        return sum(len(traveller.left_out) for traveller in self.travellers)

    def results(self) -> Iterator[tuple[Line, Side, Pair]]:
        """Each result of each named pair."""
        for traveller in self.travellers:
            for line in traveller.lines:
                for side, pair in zip(Side, line.pairs, strict=True):
                    if pair:
                        yield line, side, pair


def _table_of(board: Board) -> Hashable:
    """The same for two copies of one result, as when a session is saved in two formats."""
    pairs = tuple(Pair.at(board, side) for side in Side)
    return (_comparable(board), pairs, board.score_ns) if all(pairs) else object()


def _comparable(board: Board) -> Hashable:
    """The same for tables that held the same cards. Numbers recur from session to session."""
    if board.deal.is_complete:
        return board.deal, board.vulnerability
    if board.number is None:
        return object()
    return board.deal, board.vulnerability, board.number.lstrip("0"), board.event, board.date


def _stated_method(boards: Sequence[Board]) -> Method | None:
    named = Counter(filter(None, (Method.named(board.scoring or "") for board in boards)))
    return max(named, key=named.__getitem__, default=None)


def _traveller(boards: Sequence[Board], method: Method, tables: int) -> Traveller:
    # A board that is not `sound` still counts: a mistyped lead does not change its score.
    results = [(score, board) for board in boards if (score := board.score_ns) is not None]
    results.sort(key=lambda result: -result[0])
    shares: Sequence[tuple[float, float] | None] = [None] * len(results)
    if len(results) > 1:
        whole = 100 if method is Method.MATCHPOINTS else 0
        won = awards([score for score, _ in results], method, tables)
        shares = [(ns, whole - ns) for ns in won]
    lines = (
        Line(board, (Pair.at(board, Side.NS), Pair.at(board, Side.EW)), (score, -score), share)
        for (score, board), share in zip(results, shares, strict=True)
    )
    return Traveller(boards[0], tuple(lines), tuple(b for b in boards if b.score_ns is None))
