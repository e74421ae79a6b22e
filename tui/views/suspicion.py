"""The table of suspects, which fits 80 columns."""

from __future__ import annotations

from collections.abc import Iterator

from rich.console import RenderableType
from rich.table import Column, Table
from rich.text import Text

from assistant import Level
from assistant.club import Selection
from assistant.collusion import CAUTION, Detector, Standing, Suspects
from assistant.display import printable

HEADERS = ("Level", "Evidence", "Boards", *(detector.title() for detector in Detector))
LEGEND = (
    "Evidence is a power of ten: watch starts at 2, review at 4. It is an average of the five "
    "detectors' own, which follow it."
)

_LEVEL_STYLES = {Level.TOO_FEW: "dim", Level.WATCH: "yellow", Level.REVIEW: "bold red"}
_LONGEST_NAME = 22


def listing(
    report: Suspects, within: Selection, *, everyone: bool, players: bool
) -> Iterator[RenderableType]:
    kind = "Player" if players else "Pair"
    if standings := report.for_people if everyone else report.flagged:
        table = figures(
            Column(kind, overflow="fold"), Column(HEADERS[0], no_wrap=True), *HEADERS[1:]
        )
        for standing in standings:
            table.add_row(names(standing, _LONGEST_NAME), *cells(standing))
        yield from (table, "", Text(LEGEND, "dim"))
    elif report.standings:
        yield f"No {kind.lower()} is at watch or review. Add --all to see everyone."
    else:
        yield f"No {kind.lower()} has {printable(str(within)) if within else 'any boards'}."
    if within and report.standings:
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
