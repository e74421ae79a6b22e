from .par import (
    PairAgainstPar as PairAgainstPar,
    ParResult as ParResult,
    against_par as against_par,
    par_boards as par_boards,
)
from .player import (
    PlayerBoard as PlayerBoard,
    PlayerBoards as PlayerBoards,
    par_boards_for as par_boards_for,
    player_boards as player_boards,
)
from .scoresheet import (
    PairResult as PairResult,
    Placing as Placing,
    RankedPair as RankedPair,
    Ranking as Ranking,
    Scoresheet as Scoresheet,
    ranking as ranking,
)
from .scoring import Method as Method
from .teams import Swing as Swing, TeamMatch as TeamMatch, team_match as team_match
from .travellers import (
    Event as Event,
    Line as Line,
    Pair as Pair,
    Ruling as Ruling,
    Traveller as Traveller,
)
