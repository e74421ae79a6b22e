"""A whole event from its boards. Start with `Event.of(boards)`; the rest take the event."""

from assistant.analysis.events.pairs import Pair
from assistant.analysis.events.par import PairAgainstPar, ParResult, against_par, par_boards
from assistant.analysis.events.player import (
    PlayerBoard,
    PlayerBoards,
    par_boards_for,
    player_boards,
)
from assistant.analysis.events.ranking import Ranking, Standing, ranking
from assistant.analysis.events.scoring import Method
from assistant.analysis.events.teams import Swing, TeamMatch, team_match
from assistant.analysis.events.travellers import Event, Line, Ruling, Traveller

__all__ = [
    "Event",
    "Line",
    "Method",
    "Pair",
    "PairAgainstPar",
    "ParResult",
    "PlayerBoard",
    "PlayerBoards",
    "Ranking",
    "Ruling",
    "Standing",
    "Swing",
    "TeamMatch",
    "Traveller",
    "against_par",
    "par_boards",
    "par_boards_for",
    "player_boards",
    "ranking",
    "team_match",
]
