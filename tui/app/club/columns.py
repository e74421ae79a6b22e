"""The columns of the club's table."""

from __future__ import annotations

import math

from rich.text import Text

from assistant import Level
from assistant.collusion import Detector, Standing
from tui.app.appearance import Pen
from tui.app.club import findings
from tui.app.widgets.listing import Column


def _rank(standing: Standing, evidence: float) -> float:
    """A figure that is not shown must not decide the order either."""
    return math.inf if standing.level is Level.TOO_FEW else -evidence


def columns(who: str) -> tuple[Column[Standing], ...]:
    def by(detector: Detector) -> Column[Standing]:
        def strength(each: Standing) -> float:
            found = each.detectors.get(detector)
            return _rank(each, found.evidence) if found else math.inf

        def cell(pen: Pen, each: Standing) -> Text:
            return pen.muted(each.shown_evidence_of(detector))

        return Column(detector.title(), cell, max(len(detector), 4) + 1, "right", 90, strength)

    return (
        Column(
            who,
            lambda pen, each: pen.names(each.players),
            order=lambda each: each.players[0].casefold(),
        ),
        Column("  Level", findings.level, 9),
        Column(
            "Evidence",
            lambda _, each: each.shown_evidence,
            9,
            "right",
            order=lambda each: _rank(each, each.evidence),
        ),
        Column(
            "Boards",
            lambda _, each: f"{each.boards:,}",
            7,
            "right",
            order=lambda each: -each.boards,
        ),
        *map(by, Detector),
    )
