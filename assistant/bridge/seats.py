"""Seats, sides and vulnerability."""

from __future__ import annotations

from enum import Enum

from assistant.bridge.cards import Ordinal
from assistant.errors import UnreadableError


class Seat(Ordinal):
    """A place at the table, numbered clockwise."""

    NORTH = 0
    EAST = 1
    SOUTH = 2
    WEST = 3

    @classmethod
    def parse(cls, text: str) -> Seat:
        """Read "N" or "north", in any letter case."""
        try:
            return _SEAT_NAMES[text.strip().upper()]
        except KeyError:
            raise UnreadableError(f"{text!r} is not a seat.") from None

    @classmethod
    def dealer_of(cls, board_number: int) -> Seat:
        return SEATS[(board_number - 1) % 4]

    def after(self, turns: int) -> Seat:
        """The seat so many turns clockwise."""
        return SEATS[(self + turns) % 4]

    @property
    def lho(self) -> Seat:
        """The left-hand opponent, who is next to call or play."""
        return self.after(1)

    @property
    def partner(self) -> Seat:
        return self.after(2)

    @property
    def side(self) -> Side:
        return Side.EW if self % 2 else Side.NS

    @property
    def label(self) -> str:
        """The name in full: "North"."""
        return self.name.title()

    def __str__(self) -> str:
        return "NESW"[self]


SEATS = tuple(Seat)
_SEAT_NAMES = {name: seat for seat in SEATS for name in (str(seat), seat.name)}


class Side(Ordinal):
    """A partnership's direction."""

    NS = 0
    EW = 1

    @property
    def seats(self) -> tuple[Seat, Seat]:
        return SEATS[self], SEATS[self + 2]

    def __str__(self) -> str:
        return self.name


class Vulnerability(Enum):
    NONE = "None"
    NS = "NS"
    EW = "EW"
    ALL = "All"

    @classmethod
    def of_board(cls, board_number: int) -> Vulnerability:
        """The sixteen-board cycle of Law 2."""
        lap, place = divmod(board_number - 1, 4)
        return tuple(cls)[(lap + place) % 4]

    def covers(self, seat: Seat) -> bool:
        return self is Vulnerability.ALL or self.name == seat.side.name

    def __str__(self) -> str:
        return self.value
