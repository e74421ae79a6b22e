"""The page that a committee reads, and the copy for those whom it concerns."""

from __future__ import annotations

import datetime
from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass, replace

from assistant.club.cases import dossiers
from assistant.club.people.exports import Redactor
from assistant.club.reports import pages
from assistant.club.reports.pages import BoardAtDecision
from assistant.club.reports.sections import sections
from assistant.club.results.dossiers import Audience, Dossier, Exhibit, Field, Selection
from assistant.club.store import checksums, scored_boards
from assistant.club.store.connection import ClubFile
from assistant.club.store.players import Subject
from assistant.club.store.scored_boards import ScoredBoard
from assistant.collusion.deep_look.results import Look
from assistant.collusion.reports import Agreements, Decision, Detector
from assistant.human.leads import lead_rule

_LEADING_BOARDS, _OTHER_BOARDS = 5, 3
"""Hits shown for a detector, and as many misses."""
_NOTABLE = 1
"""The evidence from which a second detector's boards are shown."""


@dataclass(frozen=True)
class Shown:
    exhibit: Exhibit
    decision: Decision
    moment: BoardAtDecision
    look: Look | None
    rule: str | None


@dataclass(frozen=True)
class Chapter:
    """One detector's most telling boards, each way."""

    detector: Detector
    hits: Sequence[Shown]
    misses: Sequence[Shown]
    for_suspicion: int
    against: int


def case_file(db: ClubFile, subject: Subject, within: Selection, audience: Audience) -> str:
    checksums.check_structure(db)
    scored = scored_boards.read(db, subject, within)
    dossier = dossiers.dossier(db, subject, within, scored)
    committee = audience is Audience.COMMITTEE
    redactor = None if committee else Redactor(db, subject)
    if redactor:
        dossier = _theirs_alone(dossier, redactor)
    plays, findings = scored.counted, dossier.standing.detectors
    loose = [play for play in scored.plays if play.loose and not play.dismissed]
    shown = {dossier.leading: _LEADING_BOARDS} | {
        detector: _OTHER_BOARDS
        for detector, found in findings.items()
        if found.evidence >= _NOTABLE and detector is not dossier.leading
    }
    return pages.render(
        "case",
        dossier=dossier,
        committee=committee,
        sections=sections(dossier),
        hits={detector.label: detector.hit for detector in Detector},
        chart=dossier.chart,
        chapters=[
            _chapter(db, dossier, redactor, plays, *each)
            for each in shown.items()
            if each[0] in findings
        ],
        loose=_chapter(db, dossier, redactor, loose, dossier.leading, _LEADING_BOARDS),
        dates=[play.date for play in scored.plays if not play.dismissed],
        today=datetime.date.today(),
    )


def _theirs_alone(dossier: Dossier, redactor: Redactor) -> Dossier:
    """Whatever a director typed may speak of others, and a player's pairs hold partners' scores."""
    within = dossier.within
    return replace(
        dossier,
        field=Field(0, 0, (), {}),
        within=replace(within, event=within.event and redactor.text(within.event)),
        events=tuple(dict.fromkeys(map(redactor.text, dossier.events))),
        agreements=Agreements(*map(redactor.text, astuple(dossier.agreements))),
        parts=dossier.parts if len(dossier.standing.players) == 2 else (),
        dismissals=tuple(replace(each, reason="") for each in dossier.dismissals),
        notes=(),
        blind_reviews=(),
    )


def _chapter(
    db: ClubFile,
    dossier: Dossier,
    redactor: Redactor | None,
    plays: Sequence[ScoredBoard],
    detector: Detector,
    most: int,
) -> Chapter:
    hits, misses = dossiers.telling(plays, detector)

    def drawn(chosen: Sequence[dossiers.Weighed]) -> Iterator[Shown]:
        for exhibit in dossiers.exhibits(db, chosen[:most], detector):
            if decision := exhibit.crux:
                board = redactor.board(exhibit.board, exhibit.seats) if redactor else exhibit.board
                yield _shown(replace(exhibit, board=board), decision, dossier.agreements.carding)

    return Chapter(detector, [*drawn(hits)], [*drawn(misses)], len(hits), len(misses))


def _shown(exhibit: Exhibit, decision: Decision, carding: str) -> Shown:
    same = (decision.detector, decision.call)
    look = next((each for each in exhibit.looks if (each.detector, each.call) == same), None)
    rule = lead_rule(exhibit.board, carding) if decision.card == 0 else None
    return Shown(exhibit, decision, BoardAtDecision.of(exhibit.board, decision), look, rule)
