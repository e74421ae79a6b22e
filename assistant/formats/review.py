"""What only shows when a file's boards are seen together."""

from __future__ import annotations

import dataclasses
from collections import OrderedDict, deque
from collections.abc import Callable, Hashable, Iterator
from functools import wraps
from typing import TypeVar

from assistant.bridge import SEATS, Board, Player, Side
from assistant.bridge.names import name_key, own_number, player_key
from assistant.formats import dates, limits
from assistant.formats.draft import Draft
from assistant.formats.hand_records import Undealt
from assistant.formats.intake.document import Document
from assistant.formats.remarks import Notice, Reading

BOTH_ROOMS = "The closed room names a pair who sat in the open room, so those names were dropped."
NAMESAKE = "A name in the closed room is also in the open room, and so was dropped as a namesake's."

_Found = TypeVar("_Found", bound=Reading | Undealt)
_LONGEST_WAIT = 256  # records by which the closed room may come before the open one
_BOARDS_REMEMBERED = 1024


def reviewed(
    read: Callable[[Document], Iterator[_Found]],
) -> Callable[[Document], Iterator[_Found | Reading]]:
    """A reader that seats nobody in both rooms, and says once that a date was left out."""

    @wraps(read)
    def reader(document: Document) -> Iterator[_Found | Reading]:
        open_room, said = _OpenRoom(), False
        held: deque[_Found] = deque()
        try:
            for found in read(document):
                table = _table_of(found)
                if table and table.warnings and not said:
                    for warning in table.warnings:
                        if warning.endswith(dates.ADVICE) and not table.date:
                            said = True
                            yield Notice(document.at(board=table.number), warning)
                if table and table.room == "Open":
                    open_room.note(table)
                if held or (table and table.room == "Closed"):
                    held.append(found)
                    if len(held) > _LONGEST_WAIT:
                        yield open_room.check(held.popleft())
                else:
                    yield found
        except Exception:  # a fault further on in the file costs none of the boards before it
            yield from map(open_room.check, held)
            raise
        yield from map(open_room.check, held)

    return reader


def _table_of(found: Reading | Undealt) -> Board | Draft | None:
    if isinstance(found, Board):
        return found
    return found.draft if isinstance(found, Undealt) else None


class _OpenRoom:
    """Who played each of the latest boards there."""

    def __init__(self) -> None:
        self._seated: OrderedDict[Hashable, dict[str, Player]] = OrderedDict()

    def note(self, table: Board | Draft) -> None:
        seated = self._seated.setdefault(_board_of(table), {})
        for player in table.players:
            if player and len(player.name) <= limits.FIELD_CHARACTERS["name"]:
                seated[name_key(player.name)] = player
        if len(self._seated) > _BOARDS_REMEMBERED:
            self._seated.popitem(last=False)

    def check(self, found: _Found) -> _Found | Board:
        """The record, without the open room's players if it is the closed room's."""
        table = _table_of(found)
        if not (
            table and table.room == "Closed" and (seated := self._seated.get(_board_of(table)))
        ):
            return found
        if not any(player and name_key(player.name) in seated for player in table.players):
            return found
        players = tuple(
            None if _is_among(table.players[seat], table.players[seat.partner], seated) else player
            for seat, player in zip(SEATS, table.players, strict=True)
        )
        if players == table.players:
            return found
        dropped = [ours != kept for ours, kept in zip(table.players, players, strict=True)]
        # One name is a namesake, as where only surnames are given. A pair is the wrong line-up.
        is_wrong = any(all(dropped[side::2]) for side in Side)
        warning, sound = BOTH_ROOMS if is_wrong else NAMESAKE, table.sound and not is_wrong
        if isinstance(table, Board):
            warnings = (*table.warnings, warning)
            return dataclasses.replace(table, players=players, warnings=warnings, sound=sound)
        table.players, table.sound = players, sound
        table.warn(warning)
        return found


def _board_of(table: Board | Draft) -> Hashable:
    north = table.deal.hands[0]
    return table.event, table.date, table.number, north.mask if north else None


def _is_among(player: Player | None, partner: Player | None, seated: dict[str, Player]) -> bool:
    """A name in both seats of a pair is a team's or a program's. Namesakes have different ids."""
    if not player or player == partner:
        return False
    if not ((other := seated.get(name_key(player.name))) and player_key(player)):
        return False
    return len({own_number(player), own_number(other)} - {""}) < 2
