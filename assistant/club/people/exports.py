"""All that a club holds on one player, for when they ask."""

from __future__ import annotations

import datetime
import json
from dataclasses import asdict, replace
from typing import Any

from assistant.club.people.privacy import Censor
from assistant.club.store import (
    blind,
    erasure,
    members,
    notes,
    players,
    records,
    scored_boards,
    standings,
)
from assistant.club.store.connection import ClubFile
from assistant.club.store.players import Subject
from assistant.collusion.reports import Standing
from assistant.formats import jsonl


def export(db: ClubFile, name: str) -> str:
    """It goes to the player, so it has what was decided and none of the directors' own words.

    Partners are named where a standing is shared with them, and nobody is on the boards.
    """
    document: dict[str, Any] = {
        "name": name,
        "spellings": [],
        "exported": datetime.date.today(),
        "standings": [],
        "boards": [],
    }
    if players.lookup(db, name) or not erasure.is_mentioned(db, name):
        document |= _holdings(db, players.person_of(db, players.find(db, name)))
    return json.dumps(document, default=str, ensure_ascii=False, indent=1) + "\n"


def _holdings(db: ClubFile, person: int) -> dict[str, Any]:
    seated, censor = members.seats(db, person), Censor(db, Subject(person))
    boards = records.read_dated(db, [copy for copy, _ in seated])
    pairs = {*scored_boards.pairs_of(db, person), *notes.subjects(db, person)}
    subjects = [Subject(person), *sorted(pairs)]
    names = players.names(db, (each for subject in subjects for each in subject.persons))
    # What was recorded outlasts the boards.
    ranked = {
        subject: Standing.of(standings.in_order([names[each] for each in subject.persons]), 0, {})
        for subject in subjects
    } | standings.of(db, subjects)
    return {
        "name": names[person],
        "spellings": players.other_names(db, person),
        "standings": [_figures(ranked[each]) | _remarks(db, each, censor) for each in subjects],
        "boards": [
            jsonl.record_of(censor.board(boards[copy], (seat,))) for copy, seat in reversed(seated)
        ],
    }


def _figures(standing: Standing) -> dict[str, Any]:
    return asdict(replace(standing, detectors=dict(standing.detectors)))


def _remarks(db: ClubFile, subject: Subject, censor: Censor) -> dict[str, Any]:
    agreements = asdict(scored_boards.read(db, subject).agreements)
    return {
        **{name: censor.text(said) for name, said in agreements.items()},
        "notes": [asdict(replace(note, text="")) for note in notes.verdicts(db, subject)],
        "dismissals": [asdict(replace(each, reason="")) for each in notes.dismissals(db, subject)],
        "blind_reviews": [str(review.date) for review in blind.reviews(db, subject)],
    }
