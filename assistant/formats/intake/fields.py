"""The text of a board, held to its limits in one place for every format."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable, Iterator
from typing import TypeVar

from assistant.bridge import Board, Player
from assistant.errors import LimitError
from assistant.formats import limits
from assistant.formats.draft import Draft
from assistant.formats.hand_records import Undealt
from assistant.formats.intake.document import UNREADABLE, Document
from assistant.formats.remarks import Notice, Reading, Skipped

_Record = TypeVar("_Record", Board, Draft)

_GARBLED = (
    "Names with letters that cannot be read as {} were left out, since they could be anyone's."
)
_WAY_OUT = " Give the file's code page with --encoding, or save it again as UTF-8."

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


def vetted(
    document: Document, readings: Iterable[Reading | Undealt]
) -> Iterator[Reading | Undealt]:
    """Without boards that are past a limit, and without names that have lost letters.

    Raises `LimitError` when too many boards are past one.
    """
    oversized, garbled = 0, False
    for found in readings:
        if isinstance(found, Skipped | Notice):
            yield found
            continue
        record = found if isinstance(found, Board) else found.draft
        try:
            _check(record)
        except LimitError as error:
            if (oversized := oversized + 1) == limits.OVERSIZED_BOARDS:
                raise LimitError(
                    f"{error} Too many boards are too large, so the rest was not read."
                ) from None
            yield Skipped(document.at(board=record.number), str(error))
            continue
        if not any(map(_is_garbled, record.players)):
            yield found
            continue
        if not garbled:
            garbled = True
            # In plain ASCII, the letters were lost inside a link, which is always UTF-8.
            way_out = "" if document.head.isascii() and not document.code_page else _WAY_OUT
            reason = _GARBLED.format(document.encoding or "UTF-8") + way_out
            yield Notice(document.at(board=record.number), reason)
        yield (
            _unnamed(found)
            if isinstance(found, Board)
            else dataclasses.replace(found, draft=_unnamed(found.draft))
        )


def _check(record: Board | Draft) -> None:
    """Raises `LimitError`, naming the field and its limit."""
    total = 0
    for called, text in _texts(record):
        total += len(text)
        if len(text) > (most := limits.FIELD_CHARACTERS.get(called, limits.BOARD_CHARACTERS)):
            raise LimitError(f"The {called} is past the limit of {most:,} characters.")
    if total > limits.BOARD_CHARACTERS:
        raise LimitError(
            f"This board's text is past the limit of {limits.BOARD_CHARACTERS:,} characters."
        )


def _texts(record: Board | Draft) -> Iterator[tuple[str, str]]:
    alerts = (
        record.alerts
        if isinstance(record, Draft)
        else record.auction.alerts
        if record.auction
        else ()
    )
    if len(alerts) > limits.ALERTS:
        raise LimitError(f"This board is past the limit of {limits.ALERTS:,} alerts.")
    if len(record.warnings) > limits.WARNINGS:
        raise LimitError(f"This board is past the limit of {limits.WARNINGS:,} warnings.")
    for alert in alerts:
        yield "explanation", alert.explanation
    for player in filter(None, record.players):
        yield "name", player.name
        if player.federation_id:
            yield "id", player.federation_id
    for field, called in _TEXT_FIELDS[type(record)]:
        if isinstance(value := getattr(record, field), str):
            yield called, value
        elif value:
            yield from ((called, text) for text in value if text)


def _is_garbled(player: Player | None) -> bool:
    """Whether letters were lost from the name or the id, so that it could be someone else's."""
    return player is not None and UNREADABLE in f"{player.name}{player.federation_id}"


def _unnamed(record: _Record) -> _Record:
    players = tuple(None if _is_garbled(player) else player for player in record.players)
    return dataclasses.replace(record, players=players)
