"""What a question is asked about, and with what."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from assistant import dealing, events
from assistant.bridge import Board, Seat, Side
from assistant.display import phrases
from assistant.display.text import printable
from assistant.errors import IncompleteError
from assistant.human.systems import System, Systems, systems_of
from assistant.questions.queries import Role, Who
from assistant.solver import SolverPool


@dataclass(eq=False, repr=False)
class Context:
    solvers: SolverPool
    seconds: float
    """How long the solver may refine a simulation."""
    layouts: int | None
    seed: int
    boards: tuple[Board, ...]
    system: System | None = None
    """What the user plays, if they have said."""
    masked: bool = False
    """Whether answers must name nobody. An explanation may hold a name, so few are then quoted."""
    place: int = 0
    """Of the current board, in `boards`."""
    truncated: bool = False
    """Whether these are only some of a file's boards, and so no whole event."""
    asker: Seat | None = None
    """Whose hand the asker typed as their own, and so "you"."""

    @property
    def board(self) -> Board:
        """The current one. Raises `IncompleteError` if there is none."""
        if not self.boards:
            raise IncompleteError("That needs a deal: give me some cards, a link or a file first.")
        return self.boards[self.place]

    @property
    def systems(self) -> Systems:
        """By which to read the board's auction. Where nobody has said, any might be in use."""
        return systems_of(self.board, self.system or System.EXPERTS)

    @property
    def agreed(self) -> Systems:
        """By which to advise on a call, or say what one means."""
        return systems_of(self.board, self.system or System.STANDARD)

    def says(self, seat: Seat, of_you: str, of_another: str | None = None) -> str:
        """Such as "You have", or "North has"."""
        return f"You {of_you}" if seat is self.asker else f"{seat.label} {of_another or of_you}"

    def at_matchpoints(self, asked: bool | None) -> bool:
        """As asked, or else as the record was scored."""
        scored = events.Method.named(self.board.scoring or "")
        return scored is events.Method.MATCHPOINTS if asked is None else asked

    def turn_to(self, boards: Sequence[Board], place: int = 0, *, truncated: bool = False) -> None:
        self.boards, self.place, self.truncated = tuple(boards), place, truncated

    def place_of(self, number: str | None, room: str | None = None) -> int | None:
        """Of the first record of this board, in this room or any."""
        wanted = (number or "").lstrip("0").casefold()
        for place, board in enumerate(self.boards):
            same = (board.number or "").lstrip("0").casefold() == wanted
            if same and room in (None, (board.room or "").casefold()):
                return place
        return None

    def go_to(self, number: str | None, room: str | None = None) -> None:
        """By default, to the current board in another room."""
        number = number or self.board.number
        if (place := self.place_of(number, room)) is None:
            where = f" in the {room} room" if room else ""
            raise IncompleteError(printable(f"There is no board {number}{where} here."))
        self.place = place

    def step(self, boards: int) -> None:
        if not 0 <= self.place + boards < len(self.boards):
            edge = "last" if boards > 0 else "first"
            raise IncompleteError(f"{phrases.title(self.board)} is the {edge}.")
        self.place += boards

    def seats(self, who: Who) -> tuple[Seat, ...]:
        if who is Role.OPPONENTS:
            seen = {seat.side for seat in self.board.deal.known}
            who = Side(1 - seen.pop()) if len(seen) == 1 else None
        if who is None:
            return (*Side.NS.seats, *Side.EW.seats)
        if isinstance(who, Seat | Side):
            return (who,) if isinstance(who, Seat) else who.seats
        if not (declarer := self.board.declarer):
            raise IncompleteError("This board has no declarer, so name a seat or a side.")
        turns = {Role.DECLARER: [0], Role.LEADER: [1], Role.DUMMY: [2], Role.DEFENCE: [1, 3]}
        return tuple(map(declarer.after, turns[who]))


def assumptions(text: str | None) -> dealing.Constraints | None:
    return dealing.parse_constraints(text) if text else None
