"""A whole event from its boards. Start with `Event.of(boards)`; the rest take the event."""

from assistant.events.par import PairAgainstPar, ParResult, against_par, par_boards
from assistant.events.player import PlayerBoard, PlayerBoards, par_boards_for, player_boards
from assistant.events.scoresheet import (
    PairResult,
    Placing,
    RankedPair,
    Ranking,
    Scoresheet,
    ranking,
)
from assistant.events.scoring import Method
from assistant.events.teams import Swing, TeamMatch, team_match
from assistant.events.travellers import Event, Line, Pair, Ruling, Traveller

__all__ = [
    "Event",
    "Line",
    "Method",
    "Pair",
    "PairAgainstPar",
    "PairResult",
    "ParResult",
    "Placing",
    "PlayerBoard",
    "PlayerBoards",
    "RankedPair",
    "Ranking",
    "Ruling",
    "Scoresheet",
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
