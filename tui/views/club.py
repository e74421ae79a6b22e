"""A club's imports, names, suspects and dossiers, for a terminal of 80 columns."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from assistant import Level
from assistant.club import (
    Dossier,
    Exhibit,
    Import,
    Ranking,
    Section,
    Selection,
    Suggestion,
    among_pairs,
    sections,
)
from assistant.collusion import CAUTION, Detector, Standing, evidence_figure
from assistant.display import PositionText, phrases, printable
from tui.views.suits import suited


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


_SHORT = {Detector.DOUBLE: "Dbl", Detector.DEFENCE: "Def", Detector.ACCURACY: "Acc"}
HEADERS = ("Level", "Evidence", "Boards", *(_SHORT.get(each, each.title()) for each in Detector))
LEGEND = (
    "Evidence is a power of ten: watch starts at 2, review at 4. It is an average of the "
    "detectors' own, which follow it. Dbl is double, Def defence and Acc accuracy."
)

_LEVEL_STYLES = {Level.TOO_FEW: "dim", Level.WATCH: "yellow", Level.REVIEW: "bold red"}
_LONGEST_NAME = 22


def listing(
    report: Ranking, within: Selection, *, everyone: bool, players: bool
) -> Iterator[RenderableType]:
    kind = "Player" if players else "Pair"
    if standings := report.listed.for_people if everyone else report.listed.flagged:
        table = figures(
            Column(kind, overflow="fold"), Column(HEADERS[0], no_wrap=True), *HEADERS[1:]
        )
        for standing in standings:
            who = names(standing, _LONGEST_NAME) + ("" if players else among_pairs(standing))
            table.add_row(who, *cells(standing))
        yield from (table, "")
        if cases := [case for each in standings if (case := report.cases.get(each.players))]:
            for case in cases:
                yield Text(f"Case on {printable(' & '.join(case.players))}: {case.summary}.")
            yield ""
        yield Text(LEGEND, "dim")
    elif report.standings:
        yield f"No {kind.lower()} is at watch or review. Add --all to see everyone."
    else:
        nobody = f"No {kind.lower()} has {printable(str(within)) if within else 'any boards'}."
        yield nobody if players else f"{nobody} Add --players --all for single players."
    if within and report.listed.standings:
        yield Text(f"Only {printable(str(within))}. A selection never raises a level.", "dim")
    yield from (Text(report.by_chance, "dim"), Text(CAUTION, "dim"))


def figures(*columns: Column | str) -> Table:
    """A bare table. A column given by its heading alone holds numbers."""
    return Table(
        *(Column(c, justify="right", no_wrap=True) if isinstance(c, str) else c for c in columns),
        box=None,
        padding=(0, 1, 0, 0),
        pad_edge=False,
    )


def names(standing: Standing, width: int) -> Text:
    each = [Text(printable(name)) for name in standing.players]
    for name in each:
        name.truncate(width, overflow="ellipsis")
    return Text(" & ").join(each)


def level(standing: Standing) -> Text:
    return Text(standing.level, _LEVEL_STYLES.get(standing.level, ""))


def cells(standing: Standing) -> list[Text]:
    """One for each of `HEADERS`."""
    totals = (standing.shown_evidence, f"{standing.boards:,}")
    return [
        level(standing),
        *(Text(total, justify="right") for total in totals),
        *(evidence(standing, detector) for detector in Detector),
    ]


def evidence(standing: Standing, detector: Detector) -> Text:
    found, shown = standing.detectors.get(detector), standing.shown_evidence_of(detector)
    if not found or standing.level is Level.TOO_FEW:
        return Text(shown, "dim", justify="right")
    return Text(shown, "bold" * Level.of(found.evidence).flagged, justify="right")


_MOST_ROWS = 8


def dossier(shown: Dossier) -> Iterator[RenderableType]:
    yield Text.assemble((printable(shown.title), "bold"), "  ", level(shown.standing))
    summary, *rest = sections(shown)
    yield from map(Text, summary.lines)
    for section in rest:
        yield from ("", Text(section.title, "bold"), *section_body(section))
    if shown.standing.level is not Level.TOO_FEW:
        yield from ("", Text("The evidence over time", "bold"), _course(shown))


def section_body(section: Section, heading: str = "bold") -> Iterator[RenderableType]:
    if section.figures[1:]:
        (first, *numbers), *rows = section.figures
        table = figures(Column(first), *numbers)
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
    table = figures(Column("Date"), "Boards", "Evidence", *(each.title() for each in Detector))
    step = math.ceil(len(shown.course) / _MOST_ROWS)
    for point in reversed(shown.course[::-step]):
        each = (point.evidence, *map(point.detectors.get, Detector))
        cells = ("–" if figure is None else evidence_figure(figure) for figure in each)
        table.add_row(str(point.date), f"{point.boards:,}", *cells)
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
    reasons: list[RenderableType] = [suited(printable(exhibit.crux.reason))] if exhibit.crux else []
    if position := exhibit.position:
        reasons.append(_position(position))
    return Group(heading, Padding(Group(*reasons), (0, 0, 0, 2), expand=False))


def _position(position: PositionText) -> RenderableType:
    grid = Table.grid(padding=(0, 2, 0, 0))
    grid.add_row(*(suited("\n".join(block)) for block in position))
    return Padding(grid, (1, 0), expand=False)
