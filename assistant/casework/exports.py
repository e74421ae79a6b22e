"""All that a club holds on one player, for when they ask."""

from __future__ import annotations

import datetime
import json
from dataclasses import asdict, replace
from typing import Any

from assistant.bridge import SEATS, Board, Seat
from assistant.casework.dossiers import dismissal
from assistant.collusion.reports import Standing
from assistant.formats import jsonl
from assistant.store import blind, ledgers, members, notes, players, records, standings
from assistant.store.connection import ClubFile
from assistant.store.players import Subject


def export(db: ClubFile, name: str) -> str:
    """Partners are named where a standing is shared with them, and nobody is on the boards."""
    person = players.person_of(db, players.find(db, name))
    spellings = players.spellings(db, person)
    names, seated = players.names(db, spellings), members.seats(db, person)
    boards = records.read_dated(db, [copy for copy, _ in seated])
    ranked = standings.of(db, [Subject(person), *ledgers.pairs_of(db, person)])
    document = {
        "name": names[person],
        "spellings": sorted(names[each] for each in spellings if each != person),
        "exported": datetime.date.today(),
        "standings": [_figures(ranked[each]) | _remarks(db, each) for each in ranked],
        "boards": [jsonl.record_of(_alone(boards[copy], seat)) for copy, seat in reversed(seated)],
    }
    return json.dumps(document, default=str, ensure_ascii=False, indent=1) + "\n"


def _figures(standing: Standing) -> dict[str, Any]:
    return asdict(replace(standing, detectors=dict(standing.detectors)))


def _remarks(db: ClubFile, subject: Subject) -> dict[str, Any]:
    ledger = ledgers.read(db, subject)
    return {
        **asdict(ledger.agreements),
        "notes": [asdict(note) for note in notes.verdicts(db, subject)],
        "dismissals": [asdict(dismissal(db, play)) for play in ledger.plays if play.dismissed],
        "blind_reviews": [" ".join(each.sentences()) for each in blind.reviews(db, subject)],
    }


def _alone(board: Board, seat: Seat) -> Board:
    return replace(board, players=tuple(board.players[s] if s is seat else None for s in SEATS))
