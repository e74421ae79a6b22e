"""A secretary's spreadsheet of online handles and members' names."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

from assistant.bridge import Player
from assistant.errors import ClubError, KibitzError, UnreadableError
from assistant.formats import Encoded, Place, Skipped, Upload
from assistant.formats.intake.document import Document
from assistant.formats.intake.single import open_document
from assistant.formats.readers import spreadsheet
from assistant.names import name_key, player_key
from assistant.results import NameList
from assistant.store import erasure, merges, players
from assistant.store.connection import ClubFile, tentatively, writing

_ROWS_ABOVE_THE_HEADER = 5
_HEADERS = {
    "handle": r"(bbo|online|realbridge|funbridge)?"
    r"(handle|user(name|id)?|alias|nick(name)?|login|screenname|spelling)\d?"
    r"|(bbo|online|realbridge|funbridge)(name|id)?\d?",
    "name": r"(full|real|player|member)?s?name|player|member",
    "first": r"(first|given|fore|christian)(names?)?",
    "last": r"(last|family)(name)?|surname",
}
_A_ROW = re.compile(r"^.*[,;\t|]", re.MULTILINE)

_Row = tuple[Place, str, str]


def merge_list(db: ClubFile, source: Path | Upload | Encoded) -> NameList:
    """One row's fault costs only that row."""
    rows = list(_rows(open_document(source)))
    merged = known = 0
    skipped = [row for row in rows if isinstance(row, Skipped)]
    listed = [row for row in rows if not isinstance(row, Skipped)]
    claims = {(name_key(handle), name_key(name)) for _, handle, name in listed}
    owners = Counter(handle for handle, _ in claims)
    with writing(db):
        erased = erasure.erased_keys(db)
        for place, handle, name in listed:
            try:
                if owners[name_key(handle)] > 1:  # the first would get the others' evidence
                    raise ClubError(f"{handle!r} is beside more than one name.")
                with tentatively(db):
                    for each in (handle, name):
                        _enrol(db, each, erased)
                    new = merges.join(db, handle, name)
            except KibitzError as error:
                skipped.append(Skipped(place, str(error)))
            else:
                merged, known = merged + new, known + (not new)
    return NameList(merged, known, tuple(sorted(skipped, key=lambda row: row.place.line or 0)))


def _enrol(db: ClubFile, name: str, erased: set[bytes]) -> None:
    """Make the name a player, if no record has brought it yet."""
    if not players.lookup(db, name):
        if not (key := player_key(Player(name))):
            raise ClubError(f"{name!r} is a robot's name or a placeholder.")
        if erasure.is_erased(Player(name), erased):
            raise ClubError("This row names a player who has been erased.")
        players.enrol(db, key, Player(name))


def _rows(document: Document) -> Iterator[_Row | Skipped]:
    lines = list(spreadsheet.rows(document, _A_ROW))
    yield from (line for line in lines if isinstance(line, Skipped))
    table = [line for line in lines if not isinstance(line, Skipped) and line[1][0] != "sep="]
    start, handles, names = _layout(document.name, [cells for _, cells in table])
    for number, cells in table[start:]:
        padded = [*cells, *[""] * max(chain(handles, names), default=0)]
        name = " ".join(filter(None, (padded[column] for column in names)))
        for handle in filter(name_key, (padded[column] for column in handles)):
            if name_key(name):
                yield document.at(number), handle, name
            else:
                yield Skipped(document.at(number), f"There is no name beside {handle!r}.")


def _layout(title: str, table: Sequence[list[str]]) -> tuple[int, list[int], list[int]]:
    """The first row of members, the columns of their handles, and those that make their names."""
    for row, found in enumerate(map(_headed, table[:_ROWS_ABOVE_THE_HEADER])):
        first = found["first"] or found["name"]
        names = first[:1] + found["last"][:1] if found["last"] else found["name"][:1]
        if found["handle"] and names:
            return row + 1, found["handle"], names
    widths = {len(list(filter(None, cells))) for cells in table}
    # Under Name and Email, or First name and Surname, there are no handles.
    if max(widths, default=0) != 2 or any(_headed(table[0]).values()):
        raise UnreadableError(
            f"{title} needs columns headed Handle and Name, or just those two with no heading."
        )
    # With no heading, names are known by the spaces in them.
    left, right = (sum(" " in "".join(cells[n : n + 1]) for cells in table) for n in (0, 1))
    return (0, [1], [0]) if left > right else (0, [0], [1])


def _headed(cells: Sequence[str]) -> dict[str, list[int]]:
    """The columns of each kind, if this row were the heading."""
    words = list(map(spreadsheet.column_name, cells))
    return {
        kind: [column for column, word in enumerate(words) if re.fullmatch(pattern, word)]
        for kind, pattern in _HEADERS.items()
    }
