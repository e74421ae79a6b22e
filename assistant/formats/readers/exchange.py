"""Files of exchange records, which may have been written or edited by anyone."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Iterator
from typing import Any

from assistant.bridge import Board, Deal
from assistant.errors import KibitzError, UnreadableError
from assistant.formats import jsonl
from assistant.formats.draft import ADJUSTED, Draft
from assistant.formats.intake.document import Document
from assistant.formats.remarks import Reading, Skipped

_NOT_LINES = re.compile(r'\A\s*(?:\[\s*\{|\{ *\n)[^{]*"hands" *:')
SIGN = re.compile(rf'^(?= *\{{ *").*"hands" *:|{_NOT_LINES.pattern}', re.MULTILINE)


def read(document: Document) -> Iterator[Reading]:
    if _NOT_LINES.match(document.head):
        raise UnreadableError("This JSON is a list, or is indented: write one record a line.")
    for number, line in document.lines():
        if line.strip():
            try:
                yield board_of(jsonl.record_in(line))
            except KibitzError as error:
                yield Skipped(document.at(number), str(error))


def board_of(record: dict[str, Any]) -> Board:
    """The checked board, whose date a spreadsheet or a person may have written in their own way."""
    dated = Draft(deal=Deal())
    if type(record.get("date")) in (str, int):
        dated.state_date(str(record.pop("date")))
    board = jsonl.board_of(record)
    warnings = (*board.warnings, *dated.warnings)
    return _checked(dataclasses.replace(board, date=dated.date, warnings=warnings))


def _checked(board: Board) -> Board:
    """The board, with what its calls and cards imply, and unsound if they contradict it."""
    board = dataclasses.replace(board, deal=Deal.of(board.deal.known))
    if not board.sound:
        return board
    found = Draft(
        deal=board.deal,
        dealer=board.dealer,
        calls=list(board.auction.calls) if board.auction else [],
        passed_out=board.passed_out,
        contract=board.contract,
        declarer=board.declarer,
        play=list(board.play),
        on_lead=board.on_lead,
        tricks=board.tricks,
        warnings=list(board.warnings),
    ).board()
    if not found.sound:
        return dataclasses.replace(board, sound=False, warnings=found.warnings)
    board = dataclasses.replace(
        board, contract=found.contract, declarer=found.declarer, on_lead=found.on_lead
    )
    if board.awarded or ADJUSTED in board.warnings:
        return board
    return dataclasses.replace(board, passed_out=found.passed_out, tricks=found.tricks)
