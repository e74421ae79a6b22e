"""An event's ranking, and its layout for browsing: from a pair, to its boards, to travellers."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from statistics import fmean

from assistant.bridge import Side
from assistant.errors import AmbiguousError, IncompleteError
from assistant.events.par import Pars, against_par
from assistant.events.scoring import Method
from assistant.events.teams import TeamMatch, team_match
from assistant.events.travellers import Event, Line, Pair, Traveller


@dataclass(frozen=True, slots=True)
class RankedPair:
    rank: int
    tied: bool
    pair: Pair
    direction: Side | None
    """The field in which it is ranked, when North-South and East-West each have a winner."""
    boards: int
    average: float
    """A percentage, or IMPs a board. The rank follows it, so sitting out costs nothing."""


@dataclass(frozen=True, slots=True)
class Ranking:
    method: Method
    standings: tuple[RankedPair, ...]
    """Best first. With two winners, all of North-South come before East-West."""
    left_out: int
    """Results that were unknown, or the only one on their board."""


def ranking(event: Event) -> Ranking:
    """Rank the named pairs: in one field if any sat both ways, else in a field for each direction.

    Raises `IncompleteError` if no named pair has a result that can be compared with another.
    """
    won: dict[Pair, list[float]] = defaultdict(list)
    sat: dict[Side, dict[Pair, list[float]]] = {side: {} for side in Side}
    for table in (table for traveller in event.travellers for table in traveller.scored):
        for side, pair in zip(Side, table.pairs, strict=True):
            if pair and table.awards:
                won[pair].append(table.awards[side])
                sat[side][pair] = won[pair]
    alone = sum(len(traveller.lines) == 1 for traveller in event.travellers)
    if not won:
        compared = any(len(traveller.lines) > 1 for traveller in event.travellers)
        lack = "the pairs are not named" if compared else "no board has results from two tables"
        raise IncompleteError(f"There is no ranking, because {lack}.")
    if sat[Side.NS].keys() & sat[Side.EW].keys():
        standings = tuple(_ranked(won, None))
    else:
        standings = tuple(standing for side in Side for standing in _ranked(sat[side], side))
    return Ranking(event.method, standings, event.left_out + alone)


def _ranked(won: Mapping[Pair, Sequence[float]], direction: Side | None) -> Iterator[RankedPair]:
    # Rounded, so that the order of addition cannot split a tie.
    behind = {pair: -round(fmean(boards), 9) for pair, boards in won.items()}
    order = sorted(behind.values())
    for pair in sorted(won, key=behind.__getitem__):
        better, as_good = bisect_left(order, behind[pair]), bisect_right(order, behind[pair])
        boards = won[pair]
        tied = as_good - better > 1
        yield RankedPair(better + 1, tied, pair, direction, len(boards), fmean(boards))


@dataclass(frozen=True, slots=True)
class PairResult:
    traveller: Traveller
    line: Line
    side: Side
    award: float
    """In the scoresheet's unit."""


@dataclass(frozen=True, slots=True)
class Placing:
    rank: str
    """Such as "3=". With a winner in each direction, "3 EW"."""
    names: tuple[str, ...]
    """Empty, for whoever sat in `direction`."""
    direction: Side | None
    average: float
    results: tuple[PairResult, ...]
    """Costliest first."""


@dataclass(frozen=True, slots=True)
class Scoresheet:
    event: Event
    method: Method | None
    """`None` when the pairs are measured against par, in IMPs."""
    entries: tuple[Placing, ...]
    match: TeamMatch | None = None

    @classmethod
    def against_field(cls, event: Event) -> Scoresheet:
        """Raises `IncompleteError` unless named pairs have results to compare."""
        results: dict[Pair, list[PairResult]] = defaultdict(list)
        for traveller in event.travellers:
            for line in traveller.lines:
                for side, pair in zip(Side, line.pairs, strict=True):
                    if pair and line.awards:
                        results[pair].append(PairResult(traveller, line, side, line.awards[side]))
        entries = (
            Placing(
                f"{each.rank}{'=' * each.tied} {each.direction or ''}".strip(),
                each.pair.names,
                each.direction,
                each.average,
                _costliest_first(results[each.pair]),
            )
            for each in ranking(event).standings
        )
        return cls(event, event.method, tuple(entries), _match(event))

    @classmethod
    def against_par(cls, event: Event, pars: Pars) -> Scoresheet:
        """Raises `IncompleteError` unless some board with a result has a par."""
        lines = {id(line.board): (each, line) for each in event.travellers for line in each.lines}
        entries = (
            Placing(
                str(rank),
                each.pair.names if isinstance(each.pair, Pair) else (),
                each.pair if isinstance(each.pair, Side) else None,
                each.average,
                _costliest_first(
                    [PairResult(*lines[id(r.board)], r.side, r.imps) for r in each.results]
                ),
            )
            for rank, each in enumerate(against_par(event, pars), start=1)
        )
        return cls(event, None, tuple(entries), _match(event))


def _costliest_first(results: list[PairResult]) -> tuple[PairResult, ...]:
    return tuple(sorted(results, key=lambda each: (each.award, each.line.scores[each.side])))


def _match(event: Event) -> TeamMatch | None:
    if event.tables == 2 and any(each.board.room for each in event.travellers):
        with suppress(AmbiguousError, IncompleteError):
            return team_match(event)
    return None
