"""The suspicion table's cells."""

from __future__ import annotations

from rich.text import Text

from assistant import Level
from assistant.collusion.reports import Detector, Standing
from assistant.text import printable

HEADERS = ("Level", "Evidence", "Boards", "Leads", "Hits", "Expected")
LEGEND = (
    "Hits are opening leads of partner's best suit, beside the number expected of honest players. "
    "Evidence is a power of ten: watch starts at 2, review at 4."
)

_LEVEL_STYLES = {Level.TOO_FEW: "dim", Level.WATCH: "yellow", Level.REVIEW: "bold red"}


def names(standing: Standing, width: int) -> Text:
    each = [Text(printable(name)) for name in standing.players]
    for name in each:
        name.truncate(width, overflow="ellipsis")
    return Text(" & ").join(each)


def cells(standing: Standing) -> list[Text]:
    """One for each of `HEADERS`."""
    lead = standing.detectors.get(Detector.LEAD)
    counts = (lead.decisions, lead.observed, lead.expected) if lead else (0, 0, 0)
    figures = [standing.shown_evidence, *(f"{n:,.0f}" for n in (standing.boards, *counts))]
    level = Text(standing.level, _LEVEL_STYLES.get(standing.level, ""))
    return [level, *(Text(figure, justify="right") for figure in figures)]
