"""A pair's or player's dossier, for a terminal."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from assistant import Level
from assistant.club import Dossier, Exhibit
from assistant.collusion import CAUTION, LUCK, Detector
from assistant.display import count, phrases, printable
from tui.views import suspicion

_MOST_ROWS = 8


def dossier(shown: Dossier) -> Iterator[RenderableType]:
    standing = shown.standing
    yield Text.assemble((printable(shown.title), "bold"), "  ", suspicion.level(standing))
    yield from _lines([*shown.totals(), *_place_in_field(shown), standing.reach])
    yield from ("", _detectors(shown))
    if standing.level is not Level.TOO_FEW:
        yield from ("", _course(shown))
    if shown.parts:
        yield from ("", _parts(shown))
    yield from _section("Skill", shown.skill.sentences())
    yield from _section("Deep look", _deep_look(shown))
    yield from _section("On record", _on_record(shown))


def exhibits(shown: Dossier) -> Iterator[RenderableType]:
    for title, boards in (("most telling hits", shown.hits), ("most telling misses", shown.misses)):
        if boards:
            yield from ("", Text(f"{boards[0].detector.label}: the {title}", "bold"))
            yield from map(_exhibit, boards)
    yield from ("", Text(CAUTION, "dim"))


def _lines(sentences: Iterable[object]) -> list[Text]:
    return [Text(printable(str(sentence))) for sentence in sentences]


def _section(title: str, sentences: Iterable[object]) -> list[RenderableType]:
    lines = _lines(sentences)
    return ["", Text(title, "bold"), *lines] if lines else []


def _place_in_field(shown: Dossier) -> Iterator[str]:
    field, kind = shown.field, "pair" if len(shown.standing.players) == 2 else "player"
    if field.size and shown.standing.level is not Level.TOO_FEW:
        others = count(field.size, f"other {kind}")
        yield f"More evidence than theirs: {field.higher:,} of the {others} with a level."


def _detectors(shown: Dossier) -> Table:
    table = suspicion.figures(
        Column("Detector"), "Decisions", "Hits", "Expected", "Lean", "Evidence"
    )
    for detector in Detector:
        found = shown.standing.detectors.get(detector)
        counts = (found.decisions, found.observed, found.expected) if found else (0, 0, 0)
        table.add_row(
            detector.label + " (allowed for)" * (detector in shown.excused),
            *(f"{number:,.0f}" for number in counts),
            f"{found.z:+z.1f}" if found and shown.standing.level is not Level.TOO_FEW else "–",
            suspicion.evidence(shown.standing, detector),
        )
    return table


def _course(shown: Dossier) -> Table:
    table = suspicion.figures(Column("Date"), "Boards", "Evidence", *suspicion.HEADERS[3:])
    step = math.ceil(len(shown.course) / _MOST_ROWS)
    for point in reversed(shown.course[::-step]):
        each = (point.evidence, *map(point.detectors.get, Detector))
        figures = ("–" if figure is None else f"{figure:z.1f}" for figure in each)
        table.add_row(str(point.date), f"{point.boards:,}", *figures)
    return table


def _parts(shown: Dossier) -> Table:
    if len(shown.standing.players) == 1:
        level, *headers = suspicion.HEADERS
        table = suspicion.figures(Column("Their pairs", overflow="fold"), Column(level), *headers)
        for pair in shown.parts[:_MOST_ROWS]:
            table.add_row(suspicion.names(pair, 22), *suspicion.cells(pair))
        if rest := shown.parts[_MOST_ROWS:]:
            table.add_row(f"and {len(rest):,} more")
        return table
    table = suspicion.figures(Column("Hits/expected", overflow="fold"), *suspicion.HEADERS[3:])
    for player in shown.parts:
        findings = map(player.detectors.get, Detector)
        hits = (
            f"{found.observed:.0f}/{found.expected:.0f}" if found else "–" for found in findings
        )
        table.add_row(suspicion.names(player, 22), *hits)
    return table


def _deep_look(shown: Dossier) -> list[str]:
    if not shown.signals:
        return ["It has not reached these boards: run kibitz deepen."]
    totals = [f"{detector.label}: {signals}." for detector, signals in shown.signals.items()]
    return [*totals, f"It has reached {count(shown.looked, 'board')}. {LUCK}"]


def _on_record(shown: Dossier) -> Iterator[str]:
    facts = {
        "System": shown.agreements.system,
        "Carding": shown.agreements.carding,
        "Also known as": ", ".join(shown.spellings),
    }
    yield from (f"{heading}: {fact}" for heading, fact in facts.items() if fact)
    yield from (f"Verdict of {note}" for note in shown.notes)
    for review in shown.blind_reviews:
        yield f"Blind file {review.number}: {' '.join(review.sentences())}"
    yield from (
        f"Dismissed {each.board} on {each.date}: {each.reason}" for each in shown.dismissals
    )


def _exhibit(exhibit: Exhibit) -> RenderableType:
    board = exhibit.board
    facts = (board.date, board.event, phrases.title(board), phrases.contract(board))
    heading = Text.assemble(
        (exhibit.id, "cyan"),
        f" {exhibit.weight:+z.2f} ",
        printable(", ".join(str(fact) for fact in facts if fact)),
        (" (dismissed)" if exhibit.dismissal else " (loose)" * exhibit.loose, "italic"),
    )
    reasons = _lines([exhibit.crux.reason] if exhibit.crux else [])
    return Group(heading, Padding(Group(*reasons), (0, 0, 0, 2), expand=False))
