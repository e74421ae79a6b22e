"""Who sat together, whichever way they faced."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from assistant.bridge import Board, Player, Side
from assistant.bridge.names import is_robot, own_number, unaccented

ROBOT = "Robot"

# Unlike a club, an event has a use for names such as "Pair 3": they hold until it ends.
_EMPTY_SEAT = re.compile(
    r"north|east|south|west|[nesw]|unknown|anonymous|dummy ?\d*|~?sit.?out|[\W_]*"
)


@dataclass(frozen=True, slots=True)
class Pair:
    """Equal wherever the same people sit together, in either seat and either direction."""

    members: frozenset[str]
    """The `identity` of each named person."""
    names: tuple[str, ...] = field(compare=False)
    """As the record spells them, so not yet safe to print."""

    @classmethod
    def at(cls, board: Board, side: Side) -> Pair | None:
        """`None` for two robots or two unnamed seats, who cannot be followed between boards."""
        seated = [player for seat in side.seats if (player := board.players[seat])]
        people = {key: player.name for player in seated if (key := identity(player))}
        if not people:
            return None
        robots = [ROBOT for player in seated if is_robot(player)]
        return cls(frozenset(people), (*people.values(), *robots))

    def __str__(self) -> str:
        return " & ".join(self.names)


def identity(player: Player) -> str | None:
    """The federation id, else the name. `None` for a robot or an empty seat."""
    if is_robot(player):
        return None
    if number := own_number(player):
        return f"#{number}"
    name = unaccented(player.name)
    return None if _EMPTY_SEAT.fullmatch(name) else name
