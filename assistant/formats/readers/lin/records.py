"""Which tags belong to which board.

LIN has no end-of-board mark, and programs put the names before the deal, after it, or once for a
whole match. Giving a board its neighbour's names would blame the wrong people, so names that could
belong to either are dropped.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from assistant.errors import LimitError
from assistant.formats import limits
from assistant.formats.notation import integer_of
from assistant.formats.readers.lin.tags import tagged_lines

# Our writer says in notes what LIN has no tag for.
DOUBT_NOTE = "Not evidence: "
CONTRACT_NOTE = "Recorded contract: "
ADJUSTED_NOTE = "Adjusted score: "
NO_ROOM_NOTE = "No room is recorded."

_HEADINGS = frozenset(["pn", "ah", "sv"])
_BOARD_TITLE = re.compile(
    r"\b(?:board|deal|hand)\s*+#?\s*+([^\W\d]*+\d\w*)|^\s*+(\d++)\s*$", re.IGNORECASE
)
_POSITION = re.compile(r"\s*([oc]?)\s*(\d{0,9})", re.IGNORECASE)


@dataclass(slots=True)
class Match:
    """What holds for every board until the next `vg`."""

    title: list[str] = field(default_factory=list)
    results: list[str] = field(default_factory=list)
    names: dict[str, str] = field(default_factory=dict)
    """The line-up of each room, "o" and "c"."""
    announced: dict[str, str] = field(default_factory=dict)
    """The line-ups that a `pn` of eight names gave."""
    seated: dict[tuple[str, str], frozenset[str]] = field(default_factory=dict)
    """Whom the boards themselves name, by room and index. The empty index has the latest."""


@dataclass(slots=True)
class Record:
    """One board's tags, not yet understood."""

    match: Match
    line: int = 0
    room: str = ""
    index: str = ""
    """The number in `qx`, which some programs use as a mere counter."""
    deal: str | None = None
    headings: dict[str, str] = field(default_factory=dict)
    calls: list[str] = field(default_factory=list)
    explanations: dict[int, str] = field(default_factory=dict)
    """By the number of `calls` that came before."""
    cards: list[str] = field(default_factory=list)
    claim: str = ""
    contract: str = ""
    adjustment: str = ""
    has_commentary: bool = False
    doubts: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    line_up: str | None = None
    results: list[str] = field(default_factory=list)
    """These two are as they stood when the board ended, since its `Match` moves on."""

    @property
    def number(self) -> str | None:
        title = _BOARD_TITLE.search(self.headings.get("ah", ""))
        return (title[1] or title[2]) if title else self.index or None

    @property
    def names(self) -> str | None:
        return self.headings.get("pn", self.match.names.get(self.room))

    @property
    def started(self) -> bool:
        return self.deal is not None or bool(self.calls or self.cards)


def records(lines: Iterable[tuple[int, str]]) -> Iterator[Record]:
    """A record for each deal or `qx`."""
    record = Record(Match())
    undecided: list[tuple[int, str, str]] = []  # headings since the last deal, call or card
    last_line = 0  # of that deal, call or card
    for line, tags, values in tagged_lines(lines):
        for tag, value in zip(tags, values, strict=True):
            if tag == "pc":
                record.cards.append(value)
            elif tag == "mb":
                record.calls.append(value)
            elif tag in _HEADINGS:
                undecided.append((line, tag, value))
                continue
            elif tag == "mc":
                record.claim = value
            elif tag in ("md", "qx", "vg"):
                if record.started:
                    undecided = _share_out(record, undecided, last_line, line)
                    yield _ended(record)
                    record = Record(record.match)
                elif tag == "qx" and record.line not in (0, line):  # a board that was never dealt
                    undecided = [heading for heading in undecided if heading[0] != record.line]
                record = _open(record, tag, value, undecided)
                record.line = 0 if tag == "vg" else line
            else:
                _annotate(record, tag, value)
                continue
            last_line = line
            if undecided:
                _adopt(record, undecided)
                undecided = []
        size = len(record.calls) + len(record.cards) + len(record.doubts) + len(undecided)
        limits.check_record(size, line)
    if record.started:
        _share_out(record, undecided, last_line, None)
        yield _ended(record)


def _ended(record: Record) -> Record:
    record.line_up, record.results = record.names, record.match.results
    if record.match.announced and record.room and record.line_up:
        _check_room(record, _people(record.line_up))
    return record


def _check_room(record: Record, people: frozenset[str]) -> None:
    """Operators leave one room's names in place for the other. The header can put that right."""
    match, other = record.match, "c" if record.room == "o" else "o"
    match.seated[record.room, record.index] = match.seated[record.room, ""] = people
    if people != _people(match.announced[other]) or people == _people(match.announced[record.room]):
        return
    if match.seated.get((other, record.index)) == people:
        record.line_up = match.announced[record.room]
        record.warnings.append("This room repeats the other's names, so the header's were used.")
    elif match.seated.get((other, ""), people) == people and people:
        record.line_up = None
        record.doubts.append("The header has these players in the other room, so none was named.")


@lru_cache(maxsize=16)
def _people(line_up: str) -> frozenset[str]:
    return frozenset(filter(None, map(str.strip, line_up.casefold().split(","))))


def _bounded(tag: str, value: str) -> str:
    """A value that holds for many boards is worked on for each of them."""
    if len(value) > limits.RECORD_ITEMS:
        raise LimitError(f"A {tag} tag is past the limit of {limits.RECORD_ITEMS:,} characters.")
    return value


def _open(record: Record, tag: str, value: str, headings: list[tuple[int, str, str]]) -> Record:
    """Begin a match, a board or its deal."""
    if tag == "vg":
        headings.clear()
        return Record(Match(title=_bounded(tag, value).split(",")))
    if tag == "md":
        record.deal = value
        return record
    position = _POSITION.match(value)
    assert position  # every part of it is optional
    room, index = position[1].lower(), position[2].lstrip("0")
    record = Record(record.match, room=room, index=index, has_commentary=record.has_commentary)
    for _, heading, names in headings:
        if heading == "pn":  # ahead of `qx`, it is the room's line-up until further notice
            record.match.names = {record.room: _bounded(heading, names)}
    return record


def _annotate(record: Record, tag: str, value: str) -> None:
    if tag == "an":
        record.explanations[len(record.calls)] = value
    elif tag == "rs":
        record.match.results = value.split(",")
    elif tag in ("ub", "up") and (count := integer_of(value)):  # undo so many bids or plays
        del (record.calls if tag == "ub" else record.cards)[-count:]
        record.explanations.pop(len(record.calls) + 1, None)
    elif tag == "nt" and value.startswith(DOUBT_NOTE):
        record.doubts.append(value.removeprefix(DOUBT_NOTE))
    elif tag == "nt" and value == NO_ROOM_NOTE:
        record.room = ""
    elif tag == "nt" and value.startswith(CONTRACT_NOTE):
        record.contract = value.removeprefix(CONTRACT_NOTE)
    elif tag == "nt" and value.startswith(ADJUSTED_NOTE):
        record.adjustment = value.removeprefix(ADJUSTED_NOTE)
    elif tag in ("nt", "at") and value.strip():
        record.has_commentary = True


def _adopt(record: Record, headings: list[tuple[int, str, str]]) -> None:
    for _, tag, value in headings:
        if tag != "pn":
            record.headings[tag] = value
            continue
        before = record.names
        record.headings["pn"] = value
        if value.count(",") == 7:
            names = _bounded(tag, value).split(",")
            record.match.names = {"o": ",".join(names[:4]), "c": ",".join(names[4:])}
            record.match.announced = record.match.names
            if record.room:
                del record.headings["pn"]
        if len(record.calls) + len(record.cards) > 1 and before not in (None, record.names):
            record.doubts.append("The players' names change in the middle of the board.")


def _share_out(
    record: Record, headings: list[tuple[int, str, str]], last_line: int, next_line: int | None
) -> list[tuple[int, str, str]]:
    """Give the finished record the headings that are its own, and return the next board's."""
    for at, (line, tag, _) in enumerate(headings):
        repeated = tag in record.headings or (tag == "pn" and record.names is not None)
        apart = line > last_line and (line == next_line or bool(record.calls))
        if repeated or (apart and next_line):
            return headings[at:]
        if tag == "pn" and line == next_line:
            record.doubts.append(
                "The names after this board may be the next one's, and were dropped."
            )
        else:
            _adopt(record, [headings[at]])
    return []
