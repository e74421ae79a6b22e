"""Converting, with a word on whatever of these boards the new file lacks."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain
from typing import TypeAlias

from assistant.bridge import Board
from assistant.display.text import count
from assistant.formats.draft import ADJUSTED
from assistant.formats.notation import NAME_AND_ID
from assistant.formats.remarks import Notice, Place, Reading, Skipped
from assistant.formats.writers import write

_Losses: TypeAlias = Mapping[str, Callable[[Board], object]]


def _texts(board: Board) -> str:
    """The text of a board that is written as plain text in every format."""
    names = (player.name for player in board.players if player)
    return "".join(filter(None, [*names, board.event, board.scoring, *board.conventions]))


def _explanations(board: Board) -> str:
    return "".join(alert.explanation for alert in board.auction.alerts) if board.auction else ""


def _has_unwritable_id(board: Board) -> bool:
    ids = (player.federation_id for player in board.players if player and player.federation_id)
    return not all(NAME_AND_ID.fullmatch(f"name#{number}") for number in ids)


def _has_lin_marks(board: Board) -> bool:
    names = "".join(player.name for player in board.players if player)
    return "," in names or "|" in names + _explanations(board)


_OF_LINES: _Losses = {
    "line breaks in text": lambda board: not (_texts(board) + _explanations(board)).isprintable()
}
_OF_TAGS: _Losses = {
    **_OF_LINES,
    "warnings": lambda board: board.sound and set(board.warnings) - {ADJUSTED},
}
_OF_LIN: _Losses = {
    **_OF_TAGS,
    "the event": lambda board: board.event,
    "the date": lambda board: board.date,
    "the form of scoring": lambda board: board.scoring,
    "players' ids": lambda board: any(p and p.federation_id for p in board.players),
    "conventions": lambda board: any(board.conventions),
    "names whose seats are unknown": lambda board: not board.seats_known and any(board.players),
    "bars in text and commas in names": _has_lin_marks,
    "who is on lead in an ending": lambda board: board.on_lead and not board.play,
    "scores without a result": lambda board: board.bare_score is not None,
}
_LOSSES: Mapping[str, _Losses] = {
    "csv": _OF_LINES,
    "pbn": {
        **_OF_TAGS,
        "ids that are not numbers": _has_unwritable_id,
        "play without a contract": lambda b: b.play and not (b.contract and b.declarer),
    },
    "lin": _OF_LIN,
    "link": _OF_LIN,
}


def converted(readings: Iterable[Reading], format: str) -> Iterator[str | Skipped | Notice]:
    """The text of these boards in pieces, with the remarks between them and what was lost last."""
    remarks: list[Skipped | Notice] = []
    lost: Counter[str] = Counter()

    def readable() -> Iterator[Board]:
        for reading in readings:
            if isinstance(reading, Board):
                lost.update(_lost(reading, format))
                yield reading
            else:
                remarks.append(reading)

    boards = readable()
    if first := next(boards, None):  # no boards, no header
        for piece in write(chain([first], boards), format):
            yield from remarks
            remarks.clear()
            yield piece
    yield from remarks
    if lost:
        things = "; ".join(f"{what} ({count(number, 'board')})" for what, number in lost.items())
        yield Notice(Place(f"As {format}"), f"This leaves out {things}. Keep the original.")


def _lost(board: Board, format: str) -> Iterator[str]:
    yield from board.passed_over
    yield from (what for what, has in _LOSSES.get(format, {}).items() if has(board))
    if format in ("lin", "link") and not board.deal.known:
        yield "results without cards, which LIN cannot hold"
