"""The boards behind a standing, with the screen's reasons."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from operator import itemgetter

from assistant.casework.dossiers import dismissal, dossier
from assistant.collusion.reports import Detector
from assistant.collusion.screen import Screen
from assistant.results import Dossier, Exhibit, Selection
from assistant.store import accounts, ledgers, looks, records
from assistant.store.connection import ClubFile
from assistant.store.ledgers import Play
from assistant.store.players import Subject

Weighed = tuple[float, Play]


def exhibited(
    db: ClubFile,
    subject: Subject,
    within: Selection,
    detector: Detector | None,
    hits: int,
    misses: int,
) -> Dossier:
    """Their dossier, with up to so many of a detector's hits and misses."""
    ledger = ledgers.read(db, subject, within)
    found = dossier(db, subject, within, ledger)
    detector = detector or found.leading
    for_suspicion, against = telling(ledger.plays, detector) if hits or misses else ([], [])
    first = for_suspicion[:hits]
    shown = exhibits(db, first + against[:misses], detector)
    return replace(found, hits=tuple(shown[: len(first)]), misses=tuple(shown[len(first) :]))


def telling(plays: Sequence[Play], detector: Detector) -> tuple[list[Weighed], list[Weighed]]:
    """The hits and the misses, each from the weightiest."""
    order = ranked(plays, detector)
    return [each for each in order if each[0] > 0], [each for each in order[::-1] if each[0] < 0]


def ranked(plays: Sequence[Play], detector: Detector) -> list[Weighed]:
    """From the board that is worth most to this detector, taken alone, to the least."""
    weights = accounts.worth(detector, [play.scores for play in plays])
    return sorted(zip(weights, plays, strict=True), key=itemgetter(0), reverse=True)


def exhibits(db: ClubFile, chosen: Sequence[Weighed], detector: Detector) -> list[Exhibit]:
    """Only these boards go through the nets, since the reasons are not stored."""
    if not chosen:
        return []
    copies = [play.copy for _, play in chosen]
    boards, found = records.read_dated(db, copies), looks.of_copies(db, copies)
    seats = [play.seats if play.scores else () for _, play in chosen]
    decided = Screen.load().decisions([boards[copy] for copy in copies], seats)
    return [
        Exhibit(
            id=play.id,
            board=boards[play.copy],
            seats=play.seats,
            detector=detector,
            weight=weight,
            decisions=tuple(
                sorted(
                    decisions,
                    key=lambda each: (each.detector is not detector, -abs(each.evidence)),
                )
            ),
            looks=tuple(
                look for look in found.get(play.copy, ()) if play.scores and look.seat in play.seats
            ),
            dismissal=dismissal(db, play) if play.dismissed else None,
            loose=play.loose,
        )
        for (weight, play), decisions in zip(chosen, decided, strict=True)
    ]
