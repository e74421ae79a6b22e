"""A match between two teams, board by board."""

from __future__ import annotations

from dataclasses import dataclass

from assistant.analysis.events.pairs import Pair
from assistant.analysis.events.travellers import Event, Line, Traveller
from assistant.bridge import Board, Side
from assistant.bridge.scales import imps
from assistant.errors import AmbiguousError, IncompleteError


@dataclass(frozen=True, slots=True)
class Swing:
    open_room: Board
    closed_room: Board
    points: int
    """The first team's net score from both rooms."""

    @property
    def imps(self) -> int:
        """To the first team; negative when the second gains."""
        return imps(self.points)


@dataclass(frozen=True, slots=True)
class TeamMatch:
    teams: tuple[tuple[Pair, ...], tuple[Pair, ...]]
    """Each team's named pairs. The first team began North-South in the open room."""
    swings: tuple[Swing, ...]
    left_out: int
    """Boards without a result from both rooms."""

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
    for traveller in (each for each in event.travellers if len(each.lines) == 2):
        here, there = _rooms(traveller)
        home, away = _team(here, there), _team(there, here)
        points = here.scores[Side.NS] + there.scores[Side.EW]
        kept = _shared(home, teams[0]) + _shared(away, teams[1])
        swapped = _shared(home, teams[1]) + _shared(away, teams[0])
        if swapped > kept:
            home, away, points = away, home, -points
            if not (here.board.room or there.board.room):
                here, there = there, here
        for team, pairs in zip(teams, (home, away), strict=True):
            # Any two line-ups from a team of six have players in common.
            if len(pairs) == 2 and len(team) >= 2 and not _shared(pairs, team):
                raise AmbiguousError("These boards are of more than one match. Give one at a time.")
            team.extend(pair for pair in pairs if pair not in team)
        swings.append(Swing(here.board, there.board, points))
    if not swings:
        raise IncompleteError("No board has a result from both rooms.")
    left_out = len(event.travellers) - len(swings)
    return TeamMatch((tuple(teams[0]), tuple(teams[1])), tuple(swings), left_out)


def _rooms(traveller: Traveller) -> list[Line]:
    """The open room's line, then the closed room's."""
    return sorted(
        traveller.lines,
        key=lambda line: (line.board.room == "Closed", line.board is not traveller.board),
    )


def _team(north_south: Line, east_west: Line) -> list[Pair]:
    return [pair for pair in (north_south.pairs[Side.NS], east_west.pairs[Side.EW]) if pair]


def _shared(some: list[Pair], others: list[Pair]) -> int:
    return sum(len(pair.members & other.members) for pair in some for other in others)
