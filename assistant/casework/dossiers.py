"""A pair's or player's statistics, from the stored scores alone."""

from __future__ import annotations

import datetime
import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from assistant.collusion.reports import Standing
from assistant.collusion.screen import Screen
from assistant.results import Dismissal, Dossier, Point, Selection
from assistant.store import (
    accounts,
    blind,
    ledgers,
    looks,
    notes,
    players,
    recounting,
    seals,
    skill,
    standings,
)
from assistant.store.accounts import Account, capped
from assistant.store.connection import ClubFile
from assistant.store.ledgers import Ledger, Play
from assistant.store.players import Subject

_MOST_POINTS = 120
_FEWEST_POINTS = 30


def dossier(db: ClubFile, subject: Subject, within: Selection, ledger: Ledger) -> Dossier:
    """`ledger` is of their boards `within` the selection."""
    whole = ledgers.read(db, subject) if within else ledger
    named = players.names(db, subject.persons)
    names = {person: named[person] for person in subject.persons}
    shown = standings.in_order([names[person] for person in subject.persons])

    along = running(ledger.plays)
    selected = along[-1][1] if along else ledgers.account([])
    everything = ledgers.account(whole.plays) if within else selected
    official, chosen = accounts.judged([everything, selected])
    if not recounting.is_stale(db):  # a damaged index would lose boards without a word
        seals.check(standings.of(db, [subject])[subject].boards == official.boards)
    standing = replace(capped(chosen, official), players=shown)
    [unadjusted] = accounts.unadjusted([everything._replace(boards=len(whole.plays))])

    counted = ledger.counted
    # Where a record does not say who sat where, nothing is put on one player.
    seated = {p.copy: p.seats for p in counted if len(p.seats) == len(subject.persons)}
    signals, looked = looks.signals(db, seated)
    return Dossier(
        standing=standing,
        unadjusted=replace(unadjusted, players=shown),
        within=within,
        scored=sum(any(play.turns) for play in counted),
        loose=sum(play.loose and not play.dismissed for play in ledger.plays),
        events=tuple(dict.fromkeys(p.event for p in ledger.plays if p.event and not p.dismissed)),
        course=course(along, max(official.evidence, 0) if within else math.inf),
        field=standings.field(db, subject, standing.evidence),
        parts=_players(ledger.plays, standing, names) if subject.high else _pairs(db, subject),
        signals=signals,
        looked=looked,
        skill=skill.estimate(db, seated),
        spellings=_spellings(db, subject),
        agreements=ledger.agreements,
        dismissals=tuple(dismissal(db, play) for play in ledger.plays if play.dismissed),
        notes=notes.verdicts(db, subject),
        blind_reviews=blind.reviews(db, subject),
        model=Screen.load().model,
    )


def dismissal(db: ClubFile, play: Play) -> Dismissal:
    return Dismissal(play.id, *notes.dismissal(db, play.seatings))


def running(plays: Sequence[Play]) -> list[tuple[str, Account]]:
    """Their account on dates along the way, ending with the whole of it."""
    stops = _stops(plays)
    stretches = (ledgers.account(plays[start:stop]) for start, stop in pairwise([0, *stops]))
    dates = (plays[stop - 1].date for stop in stops)
    return list(zip(dates, accumulate(stretches, Account.plus), strict=True))


def course(along: Sequence[tuple[str, Account]], ceiling: float = math.inf) -> tuple[Point, ...]:
    """The evidence as it would have stood then, but never above `ceiling`."""
    judged = accounts.judged([account for _, account in along])
    return tuple(
        Point(
            datetime.date.fromisoformat(date),
            standing.boards,
            min(standing.evidence, ceiling),
            {detector: found.evidence for detector, found in standing.detectors.items()},
        )
        for (date, _), standing in zip(along, judged, strict=True)
    )


def _stops(plays: Sequence[Play]) -> list[int]:
    """After how many plays to take stock: each day's end, and between if the days are few."""
    days = list({play.date: place for place, play in enumerate(plays, 1)}.values())
    if len(days) < _FEWEST_POINTS // 3:
        return sorted({*days, *_evenly(range(1, len(plays) + 1), _FEWEST_POINTS)})
    return _evenly(days, _MOST_POINTS)


def _evenly(stops: Sequence[int], most: int) -> list[int]:
    """So many of them at most, ending with the last."""
    return list(stops[:: -math.ceil(len(stops) / most) or -1])[::-1]


def _players(plays: Sequence[Play], whole: Standing, names: dict[int, str]) -> tuple[Standing, ...]:
    own = accounts.judged([ledgers.account(plays, person) for person in names])
    parts = (
        replace(capped(standing, whole), players=(name,))
        for name, standing in zip(names.values(), own, strict=True)
        if standing.detectors
    )
    return tuple(sorted(parts, key=lambda part: part.players[0].casefold()))


def _pairs(db: ClubFile, player: Subject) -> tuple[Standing, ...]:
    pairs = standings.of(db, ledgers.pairs_of(db, player.low)).values()
    return tuple(
        sorted(pairs, key=lambda pair: (not pair.level.flagged, -pair.boards, pair.players))
    )


def _spellings(db: ClubFile, subject: Subject) -> tuple[str, ...]:
    others = [name for person in subject.persons for name in players.other_names(db, person)]
    return standings.in_order(others)
