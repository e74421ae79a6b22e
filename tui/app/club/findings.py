"""Levels, and what a dossier says."""

from __future__ import annotations

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.table import Column, Table
from rich.text import Text

from assistant import Level, club
from assistant.club import Dossier
from assistant.collusion import CAUTION, LUCK, Detector, Standing
from assistant.display import count
from tui.app.appearance import Pen
from tui.app.dialogs.reader import heading

_MOST_PARTS = 8


def level(pen: Pen, standing: Standing) -> Text:
    """Marked as well as coloured."""
    if standing.level is Level.REVIEW:
        return Text("▲ review", f"bold {pen.ink.bad}")
    if standing.level is Level.WATCH:
        return Text("△ watch", pen.ink.accent)
    return pen.muted("  too few") if standing.level is Level.TOO_FEW else Text("  normal")


def detector_evidence(standing: Standing, detector: Detector) -> str:
    found = standing.detectors.get(detector)
    return f"{found.evidence:z.1f}" if found and standing.level is not Level.TOO_FEW else "–"


def dossier(pen: Pen, found: Dossier, width: int) -> RenderableType:
    standing = found.standing
    parts: list[RenderableType] = [_verdict(pen, standing)]
    if found.within:
        parts.append(pen.muted(f"Of {pen.private(found.within, 'some boards')}."))
    parts += map(pen.muted, found.totals()[1:])
    parts += ["", _detectors(pen, found, wide=width >= 56), "", pen.muted(standing.reach)]
    for title, lines in _sections(pen, found):
        if lines:
            parts += ["", heading(pen, title), *map(Text, lines)]
    return Group(*parts, "", pen.muted(CAUTION))


def _verdict(pen: Pen, standing: Standing) -> Text:
    figure = "" if standing.level is Level.TOO_FEW else f", with evidence {standing.shown_evidence}"
    named = level(pen, standing)
    named = named if standing.level.flagged else named[2:]
    return Text.assemble(named, figure)


def _detectors(pen: Pen, found: Dossier, *, wide: bool) -> Table:
    headings = ["Hits", "Expected", *["Out of"] * wide, "Evidence"]
    table = Table(
        Column("", no_wrap=True),
        *(Column(name, justify="right", no_wrap=True) for name in headings),
        box=None,
        pad_edge=False,
        padding=(0, 0, 0, 1 + wide),
        header_style=pen.ink.muted,
    )
    for detector in Detector:
        if each := found.standing.detectors.get(detector):
            counts = (each.observed, each.expected, *[each.decisions] * wide)
            table.add_row(
                detector.label if wide else detector.title(),
                *(f"{number:,.0f}" for number in counts),
                detector_evidence(found.standing, detector),
                style="bold" if detector is found.leading and found.standing.level.flagged else "",
            )
    return table


def _sections(pen: Pen, found: Dossier) -> Iterator[tuple[str, list[str]]]:
    field = found.field
    place = f"Of {count(field.size, 'other')} with a level, {field.higher:,} have more evidence."
    yield "In the club", [place] * bool(field.size and found.standing.level is not Level.TOO_FEW)
    title, parts = club.parts(found)
    yield title, [f"{pen.names(players)}: {text}" for players, text in parts[:_MOST_PARTS]]
    signals = [f"{detector.label}: {total}." for detector, total in found.signals.items()]
    yield f"The deep look, at {count(found.looked, 'board')}", signals + [LUCK] * bool(signals)
    yield "Skill", found.skill.sentences()
    declared = filter(None, (found.agreements.system, found.agreements.carding))
    yield "Agreements", list(map(pen.private, declared))
    yield "Also known as", list(map(pen.private, found.spellings))
    yield "Verdicts", [pen.private(note, f"{note.date}, {note.verdict}") for note in found.notes]
    yield "Dismissed", [f"{each.date}: {pen.private(each.reason)}" for each in found.dismissals]
    yield "Blind reviews", [" ".join(review.sentences()) for review in found.blind_reviews]
