"""Levels, and what a dossier says."""

from __future__ import annotations

from dataclasses import replace

from rich.console import Group, RenderableType
from rich.text import Text

from assistant import Level
from assistant.club import Dossier, sections
from assistant.collusion import CAUTION, Standing
from tui.app.appearance import Pen
from tui.app.dialogs.dialog import heading
from tui.views.club import section_body

_WIDE = 60


def level(pen: Pen, standing: Standing) -> Text:
    """Marked as well as coloured."""
    if standing.level is Level.REVIEW:
        return Text("▲ review", f"bold {pen.ink.bad}")
    if standing.level is Level.WATCH:
        return Text("△ watch", pen.ink.accent)
    return pen.muted("  too few") if standing.level is Level.TOO_FEW else Text("  normal")


def dossier(pen: Pen, found: Dossier, width: int) -> RenderableType:
    parts: list[RenderableType] = []
    for section in sections(found, pen.names, pen.private):
        if width < _WIDE:  # the decisions and the lean give way
            figures = tuple((row[0], *row[2:4], row[5]) for row in section.figures)
            section = replace(section, figures=figures)
        parts += [heading(pen, section.title), *section_body(section, pen.ink.muted), ""]
    return Group(level(pen, found.standing), *parts[1:], pen.muted(CAUTION))
