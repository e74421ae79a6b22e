"""A club's imports, and names that may be one player's."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.table import Column, Table
from rich.text import Text

from assistant.club import Import, Suggestion
from assistant.display import printable


def imports(listed: Sequence[Import]) -> RenderableType:
    if not listed:
        return "This club has no imports."
    table = Table(
        "Import", "When", Column("Boards", justify="right"), "From", box=None, pad_edge=False
    )
    for each in listed:
        source = printable(each.source) + " (unfinished)" * (not each.finished)
        source += " (vouched for)" * each.vouched
        when = f"{each.imported_at:%Y-%m-%d %H:%M}"
        table.add_row(str(each.number), when, f"{each.boards:,}", Text(source))
    return table


def suggestions(found: Sequence[Suggestion]) -> Iterator[RenderableType]:
    if not found:
        yield "No two names look like one player's."
        return
    headings = (Column(heading, overflow="fold") for heading in ("Spelling", "Name", "Why"))
    table = Table(*headings, box=None, pad_edge=False)
    for each in found:
        table.add_row(*(Text(printable(cell)) for cell in (each.spelling, each.name, each.reason)))
    yield from (table, "", Text("If you are sure: kibitz merge SPELLING NAME", "dim"))
