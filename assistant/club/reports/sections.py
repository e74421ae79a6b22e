"""What a dossier says, worded once for every front end to lay out. All of it is suspicion."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from assistant.club.results.dossiers import Dossier, Section
from assistant.collusion.deep_look.results import LUCK
from assistant.collusion.reports import Detector, Level
from assistant.display.text import count, printable

_MOST_PARTS = 8


def sections(
    dossier: Dossier,
    names: Callable[[Sequence[str]], str] = lambda players: printable(" & ".join(players)),
    private: Callable[[str], str] = printable,
) -> list[Section]:
    """`names` and `private` are how to show players, and free text in which anyone may be named."""
    found = [
        Section("Summary", tuple(_summary(dossier, private))),
        _detectors(dossier),
        _parts(dossier, names),
        Section("Skill", tuple(dossier.skill.sentences())),
        Section("The deep look", tuple(_deep_look(dossier))),
        Section("On record", tuple(_on_record(dossier, private))),
    ]
    return [section for section in found if section.lines or section.figures[1:]]


def _summary(dossier: Dossier, private: Callable[[str], str]) -> Iterator[str]:
    standing, field = dossier.standing, dossier.field
    yield from dossier.totals(private)
    if field.size and standing.level is not Level.TOO_FEW:
        others = count(field.size, "other pair" if len(standing.players) == 2 else "other player")
        yield f"Of {others} with a level, {field.higher or 'none'} had more evidence."


def _detectors(dossier: Dossier) -> Section:
    standing, enough = dossier.standing, dossier.standing.level is not Level.TOO_FEW
    rows: list[tuple[str, ...]] = [
        ("Detector", "Decisions", "Hits", "Expected", "Lean", "Evidence")
    ]
    rows += [
        (
            detector.label,
            *(f"{number:,.0f}" for number in (found.decisions, found.observed, found.expected)),
            f"{found.z:+z.1f}" if enough else "–",
            standing.shown_evidence_of(detector),
        )
        for detector in Detector
        if (found := standing.detectors.get(detector))
    ]
    lines = [standing.hits(dossier.leading)] if standing.detectors else []
    found, rates = standing.detectors.get(dossier.leading), dossier.field.rates.get(dossier.leading)
    if found and rates and rates[1]:
        lines[0] += (
            f" The club's usual rate would give {found.expected * rates[0] / rates[1]:,.0f}."
        )
    if excused := ", ".join(detector.label.lower() for detector in dossier.excused):
        lines.append(f"Their declared agreements are allowed for in: {excused}.")
    return Section("What the screen found", (*lines, standing.reach), tuple(rows))


def _parts(dossier: Dossier, names: Callable[[Sequence[str]], str]) -> Section:
    """A player's level is of all their boards, so their share of one pair's is given none."""
    parts, leading = dossier.parts, dossier.leading
    if len(dossier.standing.players) == 2:
        active = (each for each in parts if leading in each.detectors)
        lines = [f"{names(each.players)}: {each.hits(leading)}" for each in active]
        return Section("Each player", tuple(lines))
    lines = [f"{names(pair.players)}: {pair.summary}." for pair in parts[:_MOST_PARTS]]
    if rest := parts[_MOST_PARTS:]:
        lines.append(f"And {len(rest):,} more.")
    return Section("Their pairs", tuple(lines))


def _deep_look(dossier: Dossier) -> Iterator[str]:
    if not dossier.signals:
        yield "It tests single choices against the unseen cards. It has not reached these boards."
        return
    yield from (f"{detector.label}: {signals}." for detector, signals in dossier.signals.items())
    yield (
        f"It has reached {count(dossier.looked, 'board')}."
        f" A signal is a choice that only partner's real hand justifies. {LUCK}"
    )


def _on_record(dossier: Dossier, private: Callable[[str], str]) -> Iterator[str]:
    facts = {
        "System": dossier.agreements.system,
        "Carding": dossier.agreements.carding,
        "Also known as": ", ".join(dossier.spellings),
    }
    yield from (f"{heading}: {private(fact)}" for heading, fact in facts.items() if fact)
    for note in dossier.notes:
        said = f": {private(note.text)}" if note.text else "."
        yield f"Verdict of {note.date}, after {count(note.boards, 'board')}, {note.verdict}{said}"
    for review in dossier.blind_reviews:
        yield f"Blind file {review.number}, judged on {review.date}: {' '.join(review.sentences())}"
    for each in dossier.dismissals:
        said = f": {private(each.reason)}" if each.reason else "."
        yield f"Dismissed {each.board} on {each.date}{said}"
