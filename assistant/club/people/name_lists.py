"""A secretary's spreadsheet of online handles and members' names."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from assistant.bridge import Player
from assistant.bridge.names import is_garbled, name_key
from assistant.club.results.records import NameList
from assistant.club.store import erasure, merges, recounting
from assistant.club.store.connection import ClubFile, tentatively, writing
from assistant.errors import ClubError, KibitzError, UnreadableError
from assistant.formats import Encoded, Notice, Place, Skipped, Upload
from assistant.formats.intake.document import Document
from assistant.formats.intake.sources import open_document
from assistant.formats.readers import spreadsheet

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
_GARBLED = "This row is garbled when read as {}. Give the file's code page with --encoding."

_Row = tuple[Place, str, str]


class Listing(NamedTuple):
    rows: list[_Row]
    skipped: list[Skipped]
    notices: tuple[Notice, ...]


def read(source: Path | Upload | Encoded) -> Listing:
    document = open_document(source)
    lines = list(_rows(document))
    listed = [row for row in lines if not isinstance(row, Skipped)]
    owners = Counter(handle for handle, _ in {(name_key(h), name_key(n)) for _, h, n in listed})
    notice = document.encoding_notice
    listing = Listing(
        [], [row for row in lines if isinstance(row, Skipped)], (notice,) if notice else ()
    )
    for place, handle, name in listed:
        if notice and any(map(is_garbled, (handle, name))):
            listing.skipped.append(Skipped(place, _GARBLED.format(document.code_page)))
        elif owners[name_key(handle)] > 1:  # the first would get the others' evidence
            listing.skipped.append(Skipped(place, f"{handle!r} is beside more than one name."))
        else:
            listing.rows.append((place, handle, name))
    return listing


def merge_list(db: ClubFile, listing: Listing) -> NameList:
    """One row's fault costs only that row."""
    skipped, claims = [*listing.skipped], []
    with writing(db):
        erased = erasure.erased_keys(db)
        for place, handle, name in listing.rows:
            try:
                if any(erasure.is_erased(Player(each), erased) for each in (handle, name)):
                    raise ClubError("This row names a player who has been erased.")
                with tentatively(db):
                    claims.append((place, *merges.claim(db, handle, name)))
            except KibitzError as error:
                skipped.append(Skipped(place, str(error)))
        recounting.regroup(db)
        held = merges.objections(db)
    skipped += [Skipped(at, held[player]) for at, player, _ in claims if player in held]
    news = Counter(is_new for _, player, is_new in claims if player not in held)
    skipped.sort(key=lambda row: row.place.line or 0)
    return NameList(news[True], news[False], tuple(skipped), listing.notices)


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
