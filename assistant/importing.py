"""Records into a club: read, screened and stored a batch at a time. All of it blocks."""

from __future__ import annotations

import datetime
import threading
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from itertools import chain, islice, takewhile
from pathlib import Path

from assistant import formats
from assistant.bridge import Board
from assistant.collusion import screening_ahead
from assistant.collusion.eligibility import Unfit, unfitness
from assistant.collusion.screen import Score, Screen
from assistant.formats import Notice, Place, Skipped, Source
from assistant.results import ImportProgress, ImportSummary
from assistant.store import erasure, imports, players, records, tallies
from assistant.store.connection import ClubFile, open_club, writing
from assistant.store.entries import Entry
from assistant.store.records import Arrival

_BATCH = 2000
_SHARED_ID = "{} have the same federation id, so they count as one player."


def import_boards(
    club: Path,
    sources: Sequence[Source],
    date: datetime.date | None,
    on_progress: Callable[[ImportProgress], None],
    on_remark: Callable[[Skipped | Notice], None],
    stop: threading.Event,
) -> ImportSummary:
    """Store every readable board. What was stored before `stop` was set stays stored."""
    arrivals: Counter[Arrival] = Counter()
    unfit: Counter[Unfit] = Counter()
    read = skipped = 0

    def report(done: int, total: int) -> None:
        on_progress(ImportProgress(read, done / total if total else None))

    def readable() -> Iterator[Board]:
        nonlocal read, skipped
        for reading in takewhile(lambda _: not stop.is_set(), formats.read(sources, report)):
            if isinstance(reading, Board):
                read += 1
                yield reading
            else:
                skipped += isinstance(reading, Skipped)
                on_remark(reading)

    stream = readable()
    batches = iter(lambda: list(islice(stream, _BATCH)), [])
    # A club file is made only once there is something to put in it.
    if first := next(batches, None):
        scored = screening_ahead.scored(chain([first], batches))
        with open_club(club, create=True) as db, closing(scored):
            number = imports.begin(db, ", ".join(map(_label, sources)), date)
            for batch, scores in scored:
                for board, arrival in _store(db, batch, scores, number):
                    arrivals[arrival] += 1
                    if reason := unfitness(board):
                        unfit[reason] += 1
            if not stop.is_set():
                imports.finish(db, number)
                bring_up_to_date(db)
                for names in players.shared_ids(db).values():
                    on_remark(
                        Notice(Place("This club"), _SHARED_ID.format(" and ".join(names[:3])))
                    )
    return ImportSummary(
        new=arrivals[Arrival.NEW],
        updated=arrivals[Arrival.UPDATED],
        known=arrivals[Arrival.KNOWN],
        unfit=dict(unfit.most_common()),
        skipped=skipped,
    )


def _store(
    db: ClubFile, batch: Sequence[Board], scores: Sequence[Sequence[Score]], number: int
) -> list[tuple[Board, Arrival]]:
    model = Screen.load().model
    while True:
        erased = erasure.erased_keys(db)
        boards = [erasure.without(board, erased) for board in batch]
        entries = list(map(Entry.of, boards, scores))
        with writing(db):
            if erased == erasure.erased_keys(db):  # or someone was erased meanwhile
                return [(e.board, records.add(db, e, model, [number])) for e in entries]


def bring_up_to_date(db: ClubFile) -> None:
    """Rescore what other weights scored, and recount the pairs whose boards have changed."""
    screen = Screen.load()
    outdated = records.scored_by_other_models(db, screen.model)
    for start in range(0, len(outdated), _BATCH):
        boards = records.read_copies(db, outdated[start : start + _BATCH])
        scores = screen.score(list(boards.values()))
        with writing(db):
            for copy, board_scores in zip(boards, scores, strict=True):
                records.replace_scores(db, copy, board_scores, screen.model)
    tallies.refresh(db)


def erase(db: ClubFile, name: str) -> int:
    """Erase a player, and leave nothing in the file that was derived from their boards."""
    boards = erasure.erase(db, name)
    bring_up_to_date(db)
    erasure.flush(db)
    return boards


def _label(source: Source) -> str:
    name = "typed text" if isinstance(source, str) else source.name or str(source)
    return name.encode(errors="replace").decode()  # a file's name need not be valid Unicode
