"""Records into a club: read, screened and stored a batch at a time. All of it blocks."""

from __future__ import annotations

import datetime
import threading
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from itertools import chain, islice, takewhile
from pathlib import Path
from typing import NamedTuple, TypeVar

from assistant import formats
from assistant.bridge import Board
from assistant.collusion import screening_ahead
from assistant.collusion.eligibility import Unfit, unfitness
from assistant.collusion.scores import Scores
from assistant.collusion.screen import Screen
from assistant.formats import Notice, Place, Skipped, Source
from assistant.results import ImportProgress, ImportSummary
from assistant.store import erasure, imports, players, records, recounting
from assistant.store.connection import ClubFile, cache_indexes, open_club, writing
from assistant.store.entries import Entry
from assistant.store.records import Arrival

_BATCH = 2000
_SHARED_ID = "{} have the same federation id, so they count as one player."

_T = TypeVar("_T")


def import_boards(
    club: Path,
    sources: Sequence[Source],
    date: datetime.date | None,
    on_progress: Callable[[ImportProgress], None],
    on_remark: Callable[[Skipped | Notice], None],
    stop: threading.Event,
    most: int | None = None,
) -> ImportSummary:
    """Store the readable boards, up to `most`. What was stored before `stop` was set stays."""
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

    boards = islice(readable(), most)
    # A club file is made only once there is something to put in it.
    if first := next(boards, None):
        with open_club(club, create=True) as db:
            cache_indexes(db)
            number = imports.begin(db, ", ".join(map(_label, sources)), date)
            with closing(_stored(db, chain([first], boards), number)) as stored:
                for entry, arrival in stored:
                    arrivals[arrival] += 1
                    if reason := unfitness(entry.board):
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


class _Batch(NamedTuple):
    """Boards made ready for storing, while these players were erased."""

    erased: set[bytes]
    entries: list[Entry]

    @classmethod
    def of(cls, db: ClubFile, boards: Iterable[Board]) -> _Batch:
        erased = erasure.erased_keys(db)
        return cls(erased, [Entry.of(erasure.without(board, erased)) for board in boards])


def _stored(db: ClubFile, boards: Iterable[Board], number: int) -> Generator[tuple[Entry, Arrival]]:
    def unscored() -> Iterator[tuple[tuple[_Batch, list[Entry]], list[Board]]]:
        for some in _batched(boards):
            batch = _Batch.of(db, some)
            new = records.unknown(db, batch.entries)
            yield (batch, new), [entry.board for entry in new]

    with closing(screening_ahead.scored(unscored())) as scored:
        for (batch, new), scores in scored:
            by_digest = {entry.digest: each for entry, each in zip(new, scores, strict=True)}
            yield from _store(db, batch, by_digest, number)


def _store(
    db: ClubFile, batch: _Batch, scores: dict[bytes, Scores], number: int
) -> Iterable[tuple[Entry, Arrival]]:
    while True:
        with writing(db):
            if batch.erased == erasure.erased_keys(db):  # or someone was erased meanwhile
                arrivals = records.add(db, batch.entries, number, scores, Screen.load().model)
                return zip(batch.entries, arrivals, strict=True)
        batch = _Batch.of(db, (entry.board for entry in batch.entries))


def bring_up_to_date(db: ClubFile) -> None:
    """Rescore what other weights scored, and recount those whose boards have changed."""
    model = Screen.load().model
    outdated = (records.read_copies(db, some) for some in _batched(records.unscored(db, model)))
    with closing(screening_ahead.scored((each, [*each.values()]) for each in outdated)) as scored:
        for boards, scores in scored:
            with writing(db):
                records.replace_scores(db, dict(zip(boards, scores, strict=True)), model)
    recounting.refresh(db)


def erase(db: ClubFile, name: str) -> int:
    """Erase a player, and leave nothing in the file that was derived from their boards."""
    boards = erasure.erase(db, name)
    bring_up_to_date(db)
    erasure.flush(db)
    return boards


def _batched(things: Iterable[_T]) -> Iterator[list[_T]]:
    rest = iter(things)
    return iter(lambda: list(islice(rest, _BATCH)), [])


def _label(source: Source) -> str:
    name = "typed text" if isinstance(source, str) else source.name or str(source)
    return name.encode(errors="replace").decode()  # a file's name need not be valid Unicode
