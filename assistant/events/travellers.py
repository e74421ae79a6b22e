"""An event's pairs, and its boards gathered into travellers and scored."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from assistant.bridge import Board, Player, Side
from assistant.bridge.names import is_robot, own_number, unaccented
from assistant.errors import IncompleteError
from assistant.events.scoring import Method, artificial, awards

ROBOT = "Robot"

# Unlike a club, an event has a use for names such as "Pair 3": they hold until it ends.
_EMPTY_SEAT = re.compile(
    r"north|east|south|west|[nesw]|unknown|anonymous|dummy ?\d*|~?sit.?out|[\W_]*"
)


@dataclass(frozen=True, slots=True)
class Pair:
    """Equal wherever the same people sit together, in either seat and either direction."""

    members: frozenset[str]
    """The `identity` of each named person."""
    names: tuple[str, ...] = field(compare=False)
    """As the record spells them, so not yet safe to print."""

    @classmethod
    def at(cls, board: Board, side: Side) -> Pair | None:
        """`None` for two robots or two unnamed seats, who cannot be followed between boards."""
        seated = [player for seat in side.seats if (player := board.players[seat])]
        people = {key: player.name for player in seated if (key := identity(player))}
        if not people:
            return None
        robots = [ROBOT for player in seated if is_robot(player)]
        return cls(frozenset(people), (*people.values(), *robots))

    def __str__(self) -> str:
        return " & ".join(self.names)


def identity(player: Player) -> str | None:
    """The federation id, else the name. `None` for a robot or an empty seat."""
    if is_robot(player):
        return None
    if number := own_number(player):
        return f"#{number}"
    name = unaccented(player.name)
    return None if _EMPTY_SEAT.fullmatch(name) else name


@dataclass(frozen=True, slots=True)
class Line:
    """One table's result. Each tuple is indexed by `Side`."""

    board: Board
    pairs: tuple[Pair | None, Pair | None]
    scores: tuple[int, int]
    awards: tuple[float, float] | None
    """In the unit of the event's method. `None` when no other table has a result."""


@dataclass(frozen=True, slots=True)
class Ruling:
    """A table that the director gave a score in place of a result. As `Line`, by `Side`."""

    board: Board
    pairs: tuple[Pair | None, Pair | None]
    awards: tuple[float, float]


@dataclass(frozen=True, slots=True)
class Traveller:
    board: Board
    """The first record of it, for the number, the cards and the conditions."""
    lines: tuple[Line, ...]
    """North-South's best score first."""
    rulings: tuple[Ruling, ...]
    left_out: tuple[Board, ...]
    """Tables of which neither a score nor an award is known."""

    @property
    def boards(self) -> tuple[Board, ...]:
        return (*(each.board for each in self.scored), *self.left_out)

    @property
    def scored(self) -> tuple[Line | Ruling, ...]:
        return (*self.lines, *self.rulings)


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
        if all(_score(board) is None and not board.awarded for board in records):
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
        """How many results are unknown."""
        return sum(len(traveller.left_out) for traveller in self.travellers)

    def results(self) -> Iterator[tuple[Line, Side, Pair]]:
        """Each result of each named pair."""
        for traveller in self.travellers:
            for line in traveller.lines:
                for side, pair in zip(Side, line.pairs, strict=True):
                    if pair:
                        yield line, side, pair


def _score(board: Board) -> int | None:
    if board.awarded:
        return None
    return board.bare_score if board.score_ns is None else board.score_ns


def _pairs(board: Board) -> tuple[Pair | None, Pair | None]:
    return Pair.at(board, Side.NS), Pair.at(board, Side.EW)


def _table_of(board: Board) -> Hashable:
    """The same for two copies of one result, as when a session is saved in two formats."""
    pairs = _pairs(board)
    return (_comparable(board), pairs, _score(board), board.awarded) if all(pairs) else object()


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
    results = [(score, board) for board in boards if (score := _score(board)) is not None]
    results.sort(key=lambda result: -result[0])
    shares: Sequence[tuple[float, float] | None] = [None] * len(results)
    if len(results) > 1:
        whole = 100 if method is Method.MATCHPOINTS else 0
        won = awards([score for score, _ in results], method, tables)
        shares = [(ns, whole - ns) for ns in won]
    lines = (
        Line(board, _pairs(board), (score, -score), share)
        for (score, board), share in zip(results, shares, strict=True)
    )
    rulings = (
        Ruling(board, _pairs(board), (artificial(given[0], method), artificial(given[1], method)))
        for board in boards
        if (given := board.awarded)
    )
    unknown = (board for board in boards if _score(board) is None and not board.awarded)
    return Traveller(boards[0], tuple(lines), tuple(rulings), tuple(unknown))
