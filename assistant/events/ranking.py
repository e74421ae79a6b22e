"""The pairs of an event, best first."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from assistant.bridge import Side
from assistant.errors import IncompleteError
from assistant.events.pairs import Pair
from assistant.events.scoring import Method
from assistant.events.travellers import Event


@dataclass(frozen=True, slots=True)
class Standing:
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
    standings: tuple[Standing, ...]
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


def _ranked(won: Mapping[Pair, Sequence[float]], direction: Side | None) -> Iterator[Standing]:
    # Rounded, so that the order of addition cannot split a tie.
    behind = {pair: -round(fmean(boards), 9) for pair, boards in won.items()}
    order = sorted(behind.values())
    for pair in sorted(won, key=behind.__getitem__):
        better, as_good = bisect_left(order, behind[pair]), bisect_right(order, behind[pair])
        boards = won[pair]
        tied = as_good - better > 1
        yield Standing(better + 1, tied, pair, direction, len(boards), fmean(boards))
