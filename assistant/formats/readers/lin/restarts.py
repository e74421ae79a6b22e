"""An operator who starts a board again repeats its deal. So does the next table to play it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from assistant.formats import limits
from assistant.formats.readers.lin.records import Record, records

_RESTARTED = "The board was started again, and only its last version was kept."


def boards(lines: Iterable[tuple[int, str]]) -> Iterator[Record]:
    """One record for each table's board, however often it was begun."""
    held: Record | None = None
    try:
        for record in records(lines):
            if held and held.deal == record.deal and _is_restart(held, record):
                held = _merged(held, record)
                continue
            if held:
                yield held
            held = record
    except Exception:  # a fault further on in the file does not cost this board
        yield from filter(None, [held])
        raise
    yield from filter(None, [held])


def _is_restart(first: Record, again: Record) -> bool:
    """Only where the file shows that it is the same table: those without names stay apart."""
    if again.index and (again.room, again.index) != (first.room, first.index):
        return False
    if again.match is not first.match or again.number not in (None, first.number):
        return False
    if again.line_up not in (None, first.line_up):
        return False
    if first.room and first.match.title:
        return True
    is_bare = not again.index and "pn" not in again.headings
    if is_bare and (again.line == first.line or first.room):
        is_echo = _leads_to(again, first) and bool(first.room or not _is_finished(again))
        return is_echo or not _is_finished(first)
    is_named = bool((again.line_up or "").strip(", "))
    return is_named and _leads_to(first, again) and not _is_finished(first)


def _is_finished(record: Record) -> bool:
    passed_out = "".join(record.calls).lower() == "pppp"
    return bool(record.claim or record.contract or passed_out or len(record.cards) >= 52)


def _leads_to(early: Record, late: Record) -> bool:
    """Whether the late one says all that the early one does."""
    return (
        early.calls == late.calls[: len(early.calls)]
        and early.cards == late.cards[: len(early.cards)]
        and early.claim in ("", late.claim)
    )


def _merged(first: Record, again: Record) -> Record:
    """The first record, with the calls and cards of whichever attempt stands."""
    if not again.calls:  # the deal was only shown again
        again.calls, again.explanations = first.calls, first.explanations
        if again.cards[:1] != first.cards[:1]:
            again.cards = first.cards + again.cards
            again.claim = again.claim or first.claim
    if not _leads_to(again, first):
        if _leads_to(first, again):
            again.explanations = first.explanations | again.explanations
        elif _RESTARTED not in first.warnings:
            first.warnings.append(_RESTARTED)
        first.calls, first.explanations = again.calls, again.explanations
        first.cards, first.claim = again.cards, again.claim
    first.headings |= again.headings
    first.contract = again.contract or first.contract
    first.adjustment = again.adjustment or first.adjustment
    first.doubts += again.doubts
    first.has_commentary |= again.has_commentary
    limits.check_record(len(first.cards) + len(first.doubts), first.line)
    return first
