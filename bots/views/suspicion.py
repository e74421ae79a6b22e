"""Suspicion in words and charts. Only `Duty.CONDUCT` and the private channel may be shown these."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence

from discord.utils import format_dt

from assistant import club
from assistant.chat import LogEntry
from assistant.club import Digest, Dossier, Exhibit, Point, leading_detector
from assistant.collusion import CAUTION, LUCK, Level, Standing
from assistant.display import count, phrases, png_chart
from bots import markup
from bots.markup import names, plain
from bots.replies import File, Reply


def suspect(standing: Standing) -> str:
    line = f"**{names(standing.players)}**\n{_summary(standing)}"
    detector = leading_detector(standing)
    return f"{line} {club.hits(standing, detector)}" if detector in standing.detectors else line


async def dossier(found: Dossier) -> Reply:
    standing = found.standing
    lines = [_summary(standing), standing.reach]
    if found.adjusted:
        lines.insert(1, f"With nothing dismissed or declared: {_summary(found.unadjusted)}")
    looks = [f"{detector.label}: {signals}" for detector, signals in found.signals.items()]
    heading, parts = club.parts(found)
    sections = [
        ("What the screen found", [club.hits(standing, each) for each in standing.detectors]),
        (heading, [f"{names(players)}: {text}" for players, text in parts]),
        ("The deep look", [*looks, LUCK] if looks else []),
        ("Skill", found.skill.sentences()),
        ("Boards that tell most for suspicion", [_exhibit(each) for each in found.hits]),
        ("Boards that tell most against it", [_exhibit(each) for each in found.misses]),
        ("Dismissed", [f"`{each.board}` {plain(each.reason, 80)}" for each in found.dismissals]),
        ("Verdicts", [plain(note, 120) for note in reversed(found.notes)]),
        ("Also counted as theirs", [plain(name, 40) for name in found.spellings]),
    ]
    embed = markup.embed(names(standing.players), lines, sections, CAUTION)
    if standing.level is Level.TOO_FEW:  # a line would invite reading much into a few boards
        return Reply(embed=embed)
    return Reply(embed=embed, files=[await _chart([found.course], found.field.points)])


async def digest(made: Digest, changes: Sequence[LogEntry], footer: str) -> Reply:
    """One message, so that it is delivered whole or not at all."""
    lines: list[str] = []
    sections: list[tuple[str, Sequence[str]]] = [("Changed by hand", [*map(entry, changes)])]
    for section in made.sections():
        if section.ranked:  # they need a description's room, and the chart's numbers
            numbered = (f"**{n}** · {plain(line, 340)}" for n, line in enumerate(section.lines, 1))
            lines = [f"**{section.title}**", *numbered]
        else:
            sections.insert(-1, (section.title, [plain(line) for line in section.lines]))
    courses = [each.course for each in made.priorities]
    charts = [await _chart(courses, made.field)] if courses or made.field else []
    return Reply(embed=markup.embed(made.title, lines, sections, footer), files=charts)


def entry(logged: LogEntry) -> str:
    who = names(name or "(a name no longer held)" for name in logged.names)
    return f"{format_dt(logged.at, 'f')} <@{logged.member}> {logged.deed} {who}".rstrip()


def _summary(standing: Standing) -> str:
    return f"**{standing.level}**, {club.summary(standing)}"


def _exhibit(exhibit: Exhibit) -> str:
    board = exhibit.board
    title = f"`{exhibit.id}` {plain(phrases.title(board), 30)}, {board.date}"
    reason = f": {plain(exhibit.crux.reason, 250)}" if exhibit.crux else ""
    return title + (" (dismissed)" if exhibit.dismissal else " (loose)" * exhibit.loose) + reason


async def _chart(courses: Sequence[Sequence[Point]], field: Sequence[tuple[int, float]]) -> File:
    spots = [[(point.boards, point.evidence) for point in course] for course in courses]
    ends = [
        f" Line {number} ends at {course[-1][1]:.1f} after {count(course[-1][0], 'board')}."
        for number, course in enumerate(spots, start=1)
        if course
    ]
    alt_text = f"Evidence against boards played, with {count(len(field), 'dot')} for the club."
    png = await asyncio.to_thread(png_chart, spots, field, club.LEVELS_START.items())
    return File("evidence.png", png, alt_text + "".join(ends))
