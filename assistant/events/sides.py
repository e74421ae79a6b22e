"""Which team each pair of a match belongs to. Records seldom say, so their boards must show it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Sequence
from itertools import pairwise, product
from math import inf
from typing import TypeAlias

from assistant.bridge import Side
from assistant.events.pairs import Pair
from assistant.events.travellers import Line, Ruling

Table: TypeAlias = Line | Ruling

_Seated: TypeAlias = tuple[Hashable, Hashable]
_Link: TypeAlias = tuple[float, Hashable, Hashable]
"""How surely two pairs are team-mates or, if negative, opponents."""

_SHARED_PLAYER = 1.5  # more than one board's seating, and less than two: it may be a namesake


def first_team_sits(boards: Sequence[tuple[Table, Table]]) -> list[tuple[Side, Side]]:
    """Its direction at each table of each board. It begins North-South at the first.

    Pairs who meet are opponents. Otherwise most boards decide, so that one which a table played
    the wrong way round does not turn the teams about.
    """
    seated = [(_seated(here), _seated(there)) for here, there in boards]
    links = _links(seated)
    teams = _Teams()
    for weight, one, other in sorted(links, key=lambda link: -abs(link[0])):
        teams.join(one, other, opposed=weight < 0)
    for here, _ in seated:  # where nothing links two boards, the teams have kept their seats
        teams.join(seated[0][0][Side.NS], here[Side.NS], opposed=False)
    return [
        (teams.side_of(seated[0][0][Side.NS], here), teams.side_of(seated[0][0][Side.NS], there))
        for here, there in seated
    ]


def _seated(table: Table) -> _Seated:
    """An unnamed pair is met once only."""
    return table.pairs[Side.NS] or object(), table.pairs[Side.EW] or object()


def _links(seated: Sequence[tuple[_Seated, _Seated]]) -> list[_Link]:
    links: list[_Link] = [(-inf, *table) for board in seated for table in board]
    pairs = dict.fromkeys(pair for board in seated for table in board for pair in table)
    places = {pair: place for place, pair in enumerate(pairs)}
    votes: dict[tuple[Hashable, Hashable], float] = {}
    for here, there in seated:
        for ours, theirs in product(Side, Side):
            one, other = sorted((here[ours], there[theirs]), key=places.__getitem__)
            vote = -1 if ours is theirs else 1
            votes[one, other] = votes.get((one, other), vote / 10) + vote  # the first breaks a tie
    links += [(weight, *two) for two, weight in votes.items()]
    partnerships = defaultdict(list)
    for pair in pairs:
        for member in sorted(pair.members) if isinstance(pair, Pair) else ():
            partnerships[member].append(pair)
    for same in partnerships.values():  # two who played at the same time are namesakes
        links += [(_SHARED_PLAYER, *two) for two in pairwise(same) if two not in votes]
    return links


class _Teams:
    """Groups of pairs, each split in two. A link within a group comes too late to count."""

    def __init__(self) -> None:
        self._groups: dict[Hashable, dict[Hashable, bool]] = {}

    def join(self, one: Hashable, other: Hashable, *, opposed: bool) -> None:
        ours, theirs = (self._groups.setdefault(pair, {pair: False}) for pair in (one, other))
        if ours is not theirs:
            turned = ours[one] ^ theirs[other] ^ opposed
            smaller, larger = sorted((ours, theirs), key=len)
            for pair, half in smaller.items():
                larger[pair], self._groups[pair] = half ^ turned, larger

    def side_of(self, team_mate: Hashable, table: _Seated) -> Side:
        """Where this pair's team sits at the table."""
        halves = self._groups[team_mate]
        return Side.NS if halves[table[Side.NS]] == halves[team_mate] else Side.EW
