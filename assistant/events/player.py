"""One player's boards, costliest first."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from statistics import median_low

from assistant.bridge import SEATS, Board, Side
from assistant.bridge.names import unaccented
from assistant.display.text import printable
from assistant.errors import AmbiguousError, IncompleteError, UnreadableError
from assistant.events.par import Pars, par_result, to_solve
from assistant.events.scoring import Method
from assistant.events.travellers import Event, Line, Traveller, identity

_NAMES_OFFERED = 5


@dataclass(frozen=True, slots=True)
class PlayerBoard:
    """One board, with every figure from the player's point of view."""

    board: Board
    side: Side
    score: int
    yardstick: int
    """The median score of the other tables, or par."""
    award: float
    """In the unit of the method, or in IMPs against par."""


@dataclass(frozen=True, slots=True)
class PlayerBoards:
    name: str
    """As the records spell it."""
    method: Method | None
    """`None` when the boards are measured against par."""
    boards: tuple[PlayerBoard, ...]
    """Costliest first."""
    left_out: int
    """The player's boards with no result, or nothing to measure it against."""


@dataclass(frozen=True, slots=True)
class _Session:
    name: str
    results: list[tuple[Traveller, Line, Side]]
    boards: int

    @property
    def has_field(self) -> bool:
        compared = sum(line.awards is not None for _, line, _ in self.results)
        return 2 * compared >= len(self.results)


def par_boards_for(event: Event, name: str) -> list[Board]:
    """The boards whose par `player_boards` needs: none, if there is a field. Raises as it does."""
    session = _session(event, name)
    return [] if session.has_field else to_solve(line for _, line, _ in session.results)


def player_boards(event: Event, name: str, pars: Pars | None = None) -> PlayerBoards:
    """A player's boards against the field or, if most were played at one table, against par.

    `name` is a whole name, some of its words, or a federation id, without regard to case or accent.
    Raises `UnreadableError` with the nearest names if it is nobody's, `AmbiguousError` if it is
    several players', and `IncompleteError` if none of the player's boards can be measured.
    """
    session = _session(event, name)
    measured = _against_field(session) if session.has_field else _against_par(session, pars or {})
    boards = sorted(measured, key=lambda each: (each.award, each.score - each.yardstick))
    if not boards:
        raise IncompleteError(
            f"{printable(session.name)} has no result to compare with other tables or with par."
        )
    method = event.method if session.has_field else None
    return PlayerBoards(session.name, method, tuple(boards), session.boards - len(boards))


def _against_field(session: _Session) -> Iterator[PlayerBoard]:
    for traveller, line, side in session.results:
        if line.awards:
            usual = median_low(other.scores[side] for other in traveller.lines if other is not line)
            yield PlayerBoard(line.board, side, line.scores[side], usual, line.awards[side])


def _against_par(session: _Session, pars: Pars) -> Iterator[PlayerBoard]:
    for _, line, side in session.results:
        if result := par_result(line, side, pars):
            yield PlayerBoard(line.board, side, result.score, result.par, result.imps)


def _session(event: Event, name: str) -> _Session:
    lines = [(traveller, line) for traveller in event.travellers for line in traveller.lines]
    boards = [board for traveller in event.travellers for board in traveller.boards]
    players = dict.fromkeys(player for board in boards for player in board.players if player)
    # Reversed, so that the first spelling of a name is the one kept.
    names = {key: player.name for player in reversed(players) if (key := identity(player))}
    wanted = _find(name, names)
    spellings = {player for player in players if identity(player) == wanted}

    def side_at(board: Board) -> Side | None:
        return next((seat.side for seat in SEATS if board.players[seat] in spellings), None)

    results = [(each, line, side) for each, line in lines if (side := side_at(line.board))]
    return _Session(names[wanted], results, sum(side_at(board) is not None for board in boards))


def _find(name: str, names: dict[str, str]) -> str:
    """The identity of the one player whom `name` means."""
    if not names:
        raise IncompleteError("These boards name no players.")
    typed = unaccented(name)
    plain = {key: unaccented(spelling) for key, spelling in names.items()}
    words = set(typed.split())
    matches = [key for key in names if typed == plain[key] or key == f"#{typed.lstrip('#0')}"]
    matches = matches or [key for key in names if words and words <= set(plain[key].split())]
    if len(matches) == 1:
        return matches[0]
    if matches:
        choices = [f"{names[key]} {key}" if key[0] == "#" else names[key] for key in matches]
        raise AmbiguousError(f"{name!r} could be {_listed(sorted(choices))}.")
    spelt = {plain[key]: names[key] for key in names}
    nearest = [spelt[near] for near in get_close_matches(typed, spelt, _NAMES_OFFERED, cutoff=0)]
    raise UnreadableError(f"Nobody here is called {name!r}. The nearest: {_listed(nearest)}.")


def _listed(names: list[str]) -> str:
    more = ", …" * (len(names) > _NAMES_OFFERED)
    return printable(", ".join(names[:_NAMES_OFFERED])) + more
