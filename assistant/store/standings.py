"""The club's pairs and players, weighed from their tallies."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import NDArray
from sqlite_utils import Database

from assistant.collusion.evidence import weigh
from assistant.collusion.reports import Detector, Finding, Standing, Suspects
from assistant.store.players import shared_ids

_People = tuple[int, ...]


def of_pairs(db: Database) -> Suspects:
    with db.atomic():  # one snapshot, though another program is importing
        boards: dict[_People, int] = {(low, high): count for low, high, count in _pairs(db)}
        tallies = db.execute("select low, high, detector, sums from tallies")
        return _rank(db, boards, (((low, high), name, sums) for low, high, name, sums in tallies))


def of_players(db: Database) -> Suspects:
    """Each player's own decisions, with all partners."""
    with db.atomic():
        boards: Counter[_People] = Counter()
        for low, high, count in _pairs(db):
            if low != high:  # one name in both seats is not one player
                boards.update({(low,): count, (high,): count})
        tallies = db.execute("select actor, detector, sums from tallies where actor not null")
        return _rank(db, boards, (((actor,), name, sums) for actor, name, sums in tallies))


def _pairs(db: Database) -> Iterable[tuple[int, int, int]]:
    return db.execute("select low, high, boards from pairs where boards > 0")


def _rank(
    db: Database, boards: Mapping[_People, int], tallies: Iterable[tuple[_People, str, bytes]]
) -> Suspects:
    sums: dict[str, dict[_People, NDArray[np.int64]]] = defaultdict(dict)
    for people, detector, tally in tallies:
        sums[detector][people] = sums[detector].get(people, 0) + np.frombuffer(tally, "<i8")
    findings: dict[_People, dict[Detector, Finding]] = defaultdict(dict)
    for detector, rows in sums.items():
        for people, finding in zip(
            rows, weigh(Detector(detector), np.array(list(rows.values()))), strict=True
        ):
            findings[people][Detector(detector)] = finding
    names = _names(db)
    standings = [
        Standing.of(
            tuple(sorted((names[person] for person in people), key=str.casefold)),
            count,
            findings[people],
        )
        for people, count in boards.items()
    ]
    standings.sort(key=lambda standing: (-standing.evidence, standing.players))
    return Suspects(tuple(standings))


def _names(db: Database) -> dict[int, str]:
    """Namesakes are told apart by their federation ids, and an id with two names shows both."""
    players = db.execute(
        "select id, key, name from players where id not in (select player from aliases)"
    ).fetchall()
    bearers, shared = Counter(name.casefold() for _, _, name in players), shared_ids(db)

    def shown(person: int, key: str, name: str) -> str:
        if person in shared:
            return " / ".join(shared[person])
        return (
            f"{name} #{key[3:]}" if key.startswith("id:") and bearers[name.casefold()] > 1 else name
        )

    return {player[0]: shown(*player) for player in players}
