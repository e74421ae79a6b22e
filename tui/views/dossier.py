"""A pair's or player's dossier, for a terminal."""

from __future__ import annotations

import math
from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from assistant import Level
from assistant.club import Dossier, Exhibit, Section, sections
from assistant.collusion import CAUTION, Detector
from assistant.display import phrases, printable
from tui.views import suspicion

_MOST_ROWS = 8


def dossier(shown: Dossier) -> Iterator[RenderableType]:
    yield Text.assemble((printable(shown.title), "bold"), "  ", suspicion.level(shown.standing))
    summary, *rest = sections(shown)
    yield from map(Text, summary.lines)
    for section in rest:
        yield from ("", Text(section.title, "bold"), *section_body(section))
    if shown.standing.level is not Level.TOO_FEW:
        yield from ("", _course(shown))


def section_body(section: Section, heading: str = "bold") -> Iterator[RenderableType]:
    if section.figures[1:]:
        (first, *numbers), *rows = section.figures
        table = suspicion.figures(Column(first), *numbers)
        table.header_style = heading
        for row in rows:
            table.add_row(*row)
        yield table
    yield from map(Text, section.lines)


def exhibits(shown: Dossier) -> Iterator[RenderableType]:
    for title, boards in (("most telling hits", shown.hits), ("most telling misses", shown.misses)):
        if boards:
            yield from ("", Text(f"{boards[0].detector.label}: the {title}", "bold"))
            yield from map(_exhibit, boards)
    yield from ("", Text(CAUTION, "dim"))


def _course(shown: Dossier) -> Table:
    table = suspicion.figures(Column("Date"), "Boards", "Evidence", *suspicion.HEADERS[3:])
    step = math.ceil(len(shown.course) / _MOST_ROWS)
    for point in reversed(shown.course[::-step]):
        each = (point.evidence, *map(point.detectors.get, Detector))
        figures = ("–" if figure is None else f"{figure:z.1f}" for figure in each)
        table.add_row(str(point.date), f"{point.boards:,}", *figures)
    return table


def _exhibit(exhibit: Exhibit) -> RenderableType:
    board = exhibit.board
    facts = (board.date, board.event, phrases.title(board), phrases.contract(board))
    heading = Text.assemble(
        (exhibit.id, "cyan"),
        f" {exhibit.weight:+z.2f} ",
        printable(", ".join(str(fact) for fact in facts if fact)),
        (exhibit.status, "italic"),
    )
    reasons = [Text(printable(exhibit.crux.reason))] if exhibit.crux else []
    return Group(heading, Padding(Group(*reasons), (0, 0, 0, 2), expand=False))
