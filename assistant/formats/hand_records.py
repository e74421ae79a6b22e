"""Results that come without cards, and the hand records given with them."""

from __future__ import annotations

import datetime
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import TypeAlias

from assistant.bridge import Board
from assistant.formats import limits
from assistant.formats.draft import Draft
from assistant.formats.remarks import Notice, Place, Reading

_BOARDS_A_SESSION = 128
_RECORDS_KEPT = 400


@dataclass(frozen=True, slots=True)
class Undealt:
    """A table's result that is waiting for its deal."""

    place: Place
    draft: Draft

    def dealt(self, source: Board | Draft | None) -> Board:
        draft = self.draft
        if source:
            draft.deal, draft.dealer = source.deal, source.dealer
            draft.vulnerability = source.vulnerability
        else:
            draft.warn("The record has no deal.")
        draft.follow_board_number()
        return draft.board()


Found: TypeAlias = Reading | Undealt
"""What a reader yields."""


@dataclass(slots=True)
class _HandRecord:
    boards: dict[str | None, Board] = field(default_factory=dict)
    date: datetime.date | None = None


class HandRecords:
    """Pairs each file of results with the one file of deals that fits it, in either order."""

    def __init__(self) -> None:
        self._records: dict[str, _HandRecord] = {}
        self._unfit = ""
        self._waiting: list[Undealt] = []

    def matched(self, contents: Iterable[tuple[str, Found]]) -> Iterator[tuple[str, Reading]]:
        """Each comes and goes with its document's name. Results that lack deals come out last."""
        for source, found in contents:
            if isinstance(found, Undealt):
                self._waiting.append(found)
                if len(self._waiting) > limits.EVENT_RESULTS:
                    yield from self._release()
                continue
            if isinstance(found, Board):
                self._note(source, found)
            yield source, found
        yield from self._release()

    def _note(self, source: str, board: Board) -> None:
        """Remember this board, as long as its file could be one session's hand record."""
        if source == self._unfit:
            return
        record = self._records.setdefault(source, _HandRecord(date=board.date))
        known = record.boards.setdefault(board.number, board)
        if known.deal != board.deal or len(record.boards) > _BOARDS_A_SESSION:
            self._unfit = source
            del self._records[source]
        elif len(self._records) > _RECORDS_KEPT:
            del self._records[next(iter(self._records))]

    def _release(self) -> Iterator[tuple[str, Reading]]:
        """The waiting results, with their deals where those were found."""
        waiting, self._waiting = self._waiting, []
        for source, group in groupby(waiting, lambda undealt: undealt.place.source):
            results = list(group)
            name = self._choose(source, [undealt.draft for undealt in results])
            if name:
                yield source, Notice(Place(source), f"Its deals were taken from {name}.")
            else:
                advice = "give the session's PBN file with it, under the same name"
                yield source, Notice(Place(source), f"Some results have no deal: {advice}.")
            boards = self._records[name].boards if name else {}
            for undealt in results:
                yield source, undealt.dealt(boards.get(undealt.draft.number))

    def _choose(self, source: str, results: list[Draft]) -> str | None:
        fitting = [
            n for n, record in self._records.items() if n != source and _fits(record, results)
        ]
        namesakes = [n for n in fitting if n.rpartition(".")[0] == source.rpartition(".")[0]]
        candidates = namesakes or fitting
        return candidates[0] if len(candidates) == 1 else None


def _fits(record: _HandRecord, results: list[Draft]) -> bool:
    """It has every board, and the leaders hold the leads: by chance, only one in four would."""
    if any(draft.number not in record.boards for draft in results):
        return False
    held = [
        record.boards[draft.number].deal.holder(draft.play[0]) is draft.declarer.lho
        for draft in results
        if draft.play and draft.declarer
    ]
    if held:
        return sum(held) > len(held) / 2
    return record.date is None or results[0].date in (None, record.date)
