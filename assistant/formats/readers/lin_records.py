"""LIN's `tag|value|` pairs, and which of them belong to which board.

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

_KNOWN = "md|qx|vg|pn|rs|st|rh|ah|sv|mb|an|pc|mc|nt|pg"
_TAGS = frozenset(_KNOWN.split("|"))
_OPENS_WITH_TAG = re.compile(rf"\s*(?:{_KNOWN}) ?\|", re.IGNORECASE)
_TEXT_TAGS = ("an", "nt", "ah")

# Our writer says in notes what LIN has no tag for.
DOUBT_NOTE = "Not evidence: "
CONTRACT_NOTE = "Recorded contract: "
ADJUSTED_NOTE = "Adjusted score: "
NO_ROOM_NOTE = "No room is recorded."

_DISPLAY = frozenset(["st", "rh", "pg"])  # on every board, and they say nothing of it
_HEADINGS = frozenset(["pn", "ah", "sv"])
_BOARD_TITLE = re.compile(
    r"\b(?:board|deal|hand)\s*+#?\s*+([^\W\d]*+\d\w*)|^\s*+(\d++)\s*$", re.IGNORECASE
)
_POSITION = re.compile(r"\s*([oc]?)\s*(\d{0,9})", re.IGNORECASE)

_RESTARTED = "The board was started again, and only its last version was kept."


def tagged_lines(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, list[str], list[str]]]:
    """Each line's number, tags and values. A pair that a line break cuts goes with its end."""
    number, cut = 0, ""
    for number, line in lines:
        if cut and _OPENS_WITH_TAG.match(line):
            if "|" in cut:  # the line before merely lacked its last bar
                yield number - 1, *_pairs([*cut.split("|"), ""])[:2]
        elif cut:
            line = cut + (" " if cut.startswith(_TEXT_TAGS) and "|" in cut else "") + line
        fields = line.split("|")
        if len(fields) % 2 and not fields[-1] and _TAGS.issuperset(tags := fields[:-1:2]):
            cut = ""
            yield number, tags, fields[1::2]
            continue
        tags, values, cut = _pairs(fields)
        if len(cut) > limits.RECORD_ITEMS:
            raise LimitError(f"A value on line {number} is past the limit on length.")
        yield number, tags, values
    if "|" in cut:
        yield number, *_pairs([*cut.split("|"), ""])[:2]


def _pairs(fields: list[str]) -> tuple[list[str], list[str], str]:
    """Pair the fields, finding the step again after a stray bar. Also returns what is left over."""
    tags: list[str] = []
    values: list[str] = []
    strays: dict[int, list[str]] = {}  # what follows a bar in a text, by the place of its value
    at, cut = 0, ""
    while at < len(fields) - 1:
        tag = fields[at].strip().lower()
        if not _is_tag(tag, fields[at + 1]):
            if tag and tags and tags[-1] in _TEXT_TAGS:
                strays.setdefault(len(values) - 1, []).append(fields[at])
            at += 1
        elif at + 2 == len(fields):
            cut = f"{tag}|{fields[-1]}"
            break
        else:
            tags.append(tag)
            values.append(fields[at + 1])
            at += 2
    for place, words in strays.items():
        values[place] = "|".join([values[place], *words])
    rest = fields[-1].strip()
    return tags, values, cut or (rest if len(rest) <= 2 else "")


def _is_tag(word: str, following: str) -> bool:
    """LIN has dozens of display tags. Two stray letters before a known tag are not one of them."""
    return word in _TAGS or (len(word) == 2 and word.isalnum() and following not in _TAGS)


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
                if tag not in _DISPLAY:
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


def boards(lines: Iterable[tuple[int, str]]) -> Iterator[Record]:
    """One record for each table's board, however often it was begun.

    An operator who starts a board again repeats its deal. So does the next table to play it.
    """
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
