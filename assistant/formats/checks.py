"""The checks that every format's boards get: limits on their text, lost letters, and both rooms."""

from __future__ import annotations

import dataclasses
from collections import OrderedDict, deque
from collections.abc import Hashable, Iterable, Iterator
from typing import Any

from assistant.bridge import SEATS, Alert, Board, Player, Side
from assistant.bridge.names import name_key, own_number, player_key
from assistant.errors import LimitError
from assistant.formats import dates, limits
from assistant.formats.draft import Draft
from assistant.formats.hand_records import Found, Undealt
from assistant.formats.intake.document import UNREADABLE, Document
from assistant.formats.remarks import Notice, Skipped

_GARBLED = (
    "Names with letters that cannot be read as {} were left out, since they could be anyone's."
)
_WAY_OUT = " Give the file's code page with --encoding, or save it again as UTF-8."

BOTH_ROOMS = "The closed room names a pair who sat in the open room, so those names were dropped."
NAMESAKE = "A name in the closed room is also in the open room, and so was dropped as a namesake's."

_LONGEST_WAIT = 256  # records by which the closed room may come before the open one
_BOARDS_REMEMBERED = 1024


_CALLED = {
    "number": "board number",
    "conventions": "convention card",
    "warnings": "warning",
}
# Found by their annotations, so that a new field of text is limited from its first day.
_TEXT_FIELDS = {
    kind: [
        (field.name, _CALLED.get(field.name, field.name))
        for field in dataclasses.fields(kind)
        if "str" in str(field.type)
    ]
    for kind in (Board, Draft)
}


def checked(document: Document, readings: Iterable[Found]) -> Iterator[Found]:
    """What a reader found, after every check. Raises `LimitError` if too many boards fail."""
    return _within_limits(document, _seated_once(document, readings))


def _within_limits(document: Document, readings: Iterable[Found]) -> Iterator[Found]:
    """Without boards that are past a limit, and without names that have lost letters."""
    oversized, garbled = 0, False
    for found in readings:
        if not (record := _table_of(found)):
            yield found
            continue
        try:
            lost_letters = _check(record)
        except LimitError as error:
            if (oversized := oversized + 1) == limits.OVERSIZED_BOARDS:
                raise LimitError(
                    f"{error} Too many boards are too large, so the rest was not read."
                ) from None
            yield Skipped(document.at(board=record.number), str(error))
            continue
        if not (lost_letters and any(map(_is_garbled, record.players))):
            yield found
            continue
        if not garbled:
            garbled = True
            # In plain ASCII, the letters were lost inside a link, which is always UTF-8.
            way_out = "" if document.head.isascii() and not document.code_page else _WAY_OUT
            reason = _GARBLED.format(document.encoding or "UTF-8") + way_out
            yield Notice(document.at(board=record.number), reason)
        players = tuple(None if _is_garbled(player) else player for player in record.players)
        yield _changed(found, players=players)


def _check(record: Board | Draft) -> bool:
    """Whether any text has lost letters. Raises `LimitError`, naming a field and its limit."""
    auction = record if isinstance(record, Draft) else record.auction
    alerts = auction.alerts if auction else ()
    if len(alerts) > limits.ALERTS:
        raise LimitError(f"This board is past the limit of {limits.ALERTS:,} alerts.")
    if len(record.warnings) > limits.WARNINGS:
        raise LimitError(f"This board is past the limit of {limits.WARNINGS:,} warnings.")
    whole = ""
    for called, text in _texts(record, alerts):
        if len(text) > (most := limits.FIELD_CHARACTERS.get(called, limits.BOARD_CHARACTERS)):
            raise LimitError(f"The {called} is past the limit of {most:,} characters.")
        whole += text
    if len(whole) > (most := limits.BOARD_CHARACTERS):
        raise LimitError(f"This board's text is past the limit of {most:,} characters.")
    return UNREADABLE in whole


def _texts(record: Board | Draft, alerts: Iterable[Alert]) -> list[tuple[str, str]]:
    texts = [("explanation", alert.explanation) for alert in alerts]
    for player in filter(None, record.players):
        texts.append(("name", player.name))
        if player.federation_id:
            texts.append(("id", player.federation_id))
    for field, called in _TEXT_FIELDS[type(record)]:
        if isinstance(value := getattr(record, field), str):
            texts.append((called, value))
        elif value and any(value):
            texts += [(called, text) for text in value if text]
    return texts


def _is_garbled(player: Player | None) -> bool:
    """Whether letters were lost from the name or the id, so that it could be someone else's."""
    return player is not None and UNREADABLE in player.name + (player.federation_id or "")


def _changed(found: Found, **changes: Any) -> Found:
    if isinstance(found, Undealt):
        return Undealt(found.place, dataclasses.replace(found.draft, **changes))
    return dataclasses.replace(found, **changes)


def _seated_once(document: Document, readings: Iterable[Found]) -> Iterator[Found]:
    """With nobody in both rooms, and one notice if a date was left out."""
    open_room, said = _OpenRoom(), False
    held: deque[Found] = deque()
    try:
        for found in readings:
            table = _table_of(found)
            if table and table.warnings and not (said or table.date):
                for warning in table.warnings:
                    if warning.endswith(dates.ADVICE):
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


def _table_of(found: Found) -> Board | Draft | None:
    if isinstance(found, Board):
        return found
    return found.draft if isinstance(found, Undealt) else None


class _OpenRoom:
    """Who played each of the latest boards there."""

    def __init__(self) -> None:
        self._seated: OrderedDict[Hashable, dict[str, Player]] = OrderedDict()

    def note(self, table: Board | Draft) -> None:
        seated = self._seated.setdefault(_board_key(table), {})
        for player in table.players:
            if player and len(player.name) <= limits.FIELD_CHARACTERS["name"]:
                seated[name_key(player.name)] = player
        if len(self._seated) > _BOARDS_REMEMBERED:
            self._seated.popitem(last=False)

    def check(self, found: Found) -> Found:
        """The record, without the open room's players if it is the closed room's."""
        table = _table_of(found)
        if not (table and table.room == "Closed"):
            return found
        seated = self._seated.get(_board_key(table), {})
        if seated.keys().isdisjoint([name_key(each.name) for each in table.players if each]):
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
        warnings = type(table.warnings)([*table.warnings, warning])
        return _changed(found, players=players, warnings=warnings, sound=sound)


def _board_key(table: Board | Draft) -> Hashable:
    north = table.deal.hands[0]
    return table.event, table.date, table.number, north.mask if north else None


def _is_among(player: Player | None, partner: Player | None, seated: dict[str, Player]) -> bool:
    """A name in both seats of a pair is a team's or a program's. Namesakes have different ids."""
    if not player or player == partner:
        return False
    if not ((other := seated.get(name_key(player.name))) and player_key(player)):
        return False
    return len({own_number(player), own_number(other)} - {""}) < 2
