"""A match between two teams, board by board."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import pairwise, product
from math import inf
from typing import TypeAlias

from assistant.bridge import Board, Side
from assistant.bridge.contract import imps
from assistant.errors import AmbiguousError, IncompleteError
from assistant.events.scoring import Method, artificial
from assistant.events.travellers import Event, Line, Pair, Ruling, Traveller

_Scored: TypeAlias = Line | Ruling

_Seated: TypeAlias = tuple[Hashable, Hashable]
_Link: TypeAlias = tuple[float, Hashable, Hashable]
"""How surely two pairs are team-mates or, if negative, opponents."""

_SHARED_PLAYER = 1.5  # more than one board's seating, and less than two: it may be a namesake

_MOST_PAIRS = 66  # all that a squad of twelve can make


def first_team_sits(boards: Sequence[tuple[_Scored, _Scored]]) -> list[tuple[Side, Side]]:
    """Its direction at each table of each board. It begins North-South at the first.

    Records seldom say which team a pair belongs to, so their boards must show it.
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


def _seated(table: _Scored) -> _Seated:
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


@dataclass(frozen=True, slots=True)
class Swing:
    open_room: Board
    closed_room: Board
    points: int
    """The first team's net score from both rooms, or 0 if the director gave a score."""
    imps: int
    """To the first team; negative when the second gains."""


@dataclass(frozen=True, slots=True)
class TeamMatch:
    teams: tuple[tuple[Pair, ...], tuple[Pair, ...]]
    """Each team's named pairs. The first team began North-South in the open room."""
    swings: tuple[Swing, ...]
    left_out: int
    """Boards without a result from both rooms, or on which a team sat the same way in both."""

    @property
    def imps(self) -> tuple[int, int]:
        """What each team won, without any carry-over."""
        won = [swing.imps for swing in self.swings]
        return sum(max(each, 0) for each in won), sum(max(-each, 0) for each in won)


def team_match(event: Event) -> TeamMatch:
    """Compare the two rooms. If they are not named, the first team is North-South in the open one.

    Teams are followed by their players' names when they change direction.
    Raises `AmbiguousError` if the boards are of more than one match, and `IncompleteError` if no
    board has a result from both rooms.
    """
    if event.tables > 2:
        raise AmbiguousError(
            f"A match has two tables, and these boards were played at {event.tables}. "
            "Ask for cross-IMPs, or give one match's boards."
        )
    teams: tuple[list[Pair], list[Pair]] = ([], [])
    swings = []
    boards = [_rooms(each) for each in event.travellers if len(each.scored) == 2]
    for (here, there), sits in zip(boards, first_team_sits(boards), strict=True):
        for team, sides in zip(teams, (sits, [Side(1 - side) for side in sits]), strict=True):
            seated = here.pairs[sides[0]], there.pairs[sides[1]]
            pairs = [pair for pair in (seated if team is teams[0] else seated[::-1]) if pair]
            # Any two line-ups from a team of six have players in common.
            are_strangers = len(pairs) == 2 and len(team) >= 2 and not _shared(pairs, team)
            if are_strangers or len(team) > _MOST_PAIRS:
                raise AmbiguousError("These boards are of more than one match. Give one at a time.")
            team.extend(pair for pair in dict.fromkeys(pairs) if pair not in team)
        if sits[0] is not sits[1]:
            swings.append(_swing(here, there, sits[0]))
    if not swings:
        raise IncompleteError(
            "No board has a result from both rooms, with each team sitting both ways."
        )
    left_out = len(event.travellers) - len(swings)
    return TeamMatch((tuple(teams[0]), tuple(teams[1])), tuple(swings), left_out)


def _rooms(traveller: Traveller) -> tuple[_Scored, _Scored]:
    """The open room, then the closed room."""
    here, there = sorted(
        traveller.scored,
        key=lambda table: (table.board.room == "Closed", table.board is not traveller.board),
    )
    return here, there


def _swing(here: _Scored, there: _Scored, side: Side) -> Swing:
    """The first team sat on this side here, and on the other there."""
    other = Side(1 - side)
    if isinstance(here, Line) and isinstance(there, Line):
        points = here.scores[side] + there.scores[other]
        won = imps(points)
    else:
        given = [(t.board.awarded, way) for t, way in ((here, side), (there, other))]
        lead = sum(award[way] - award[1 - way] for award, way in given if award)
        points, won = 0, int(artificial(50 + lead, Method.CROSS_IMPS))
    if side is Side.EW and not (here.board.room or there.board.room):
        here, there = there, here
    return Swing(here.board, there.board, points, won)


def _shared(some: list[Pair], others: list[Pair]) -> int:
    return sum(len(pair.members & other.members) for pair in some for other in others)
