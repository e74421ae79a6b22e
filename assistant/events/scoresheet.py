"""An event laid out for browsing: from a pair, to its boards, to their travellers."""

from __future__ import annotations

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass

from assistant.bridge import Side
from assistant.errors import AmbiguousError, IncompleteError
from assistant.events.pairs import Pair
from assistant.events.par import Pars, against_par
from assistant.events.ranking import ranking
from assistant.events.scoring import Method
from assistant.events.teams import TeamMatch, team_match
from assistant.events.travellers import Event, Line, Traveller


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
