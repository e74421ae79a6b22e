"""From sums of scores to standings, under one rule: hindsight never raises a level.

The false-alarm rates hold for all of a pair's boards, weighed in the standard way. Boards are
selected or dismissed, and agreements declared, by people who have seen the figures.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from assistant.collusion.evidence import weigh
from assistant.collusion.reports import Detector, Finding, Level, Standing


class Tally(NamedTuple):
    actor: int
    """0 when the record cannot say which of the two acted."""
    detector: Detector
    dismissed: bool
    excused: bool
    sums: NDArray[np.int64]


class Account(NamedTuple):
    """What a standing is made from."""

    boards: int
    tallies: Sequence[Tally]

    def plus(self, other: Account) -> Account:
        sums: dict[tuple[int, Detector, bool, bool], NDArray[np.int64]] = {}
        for actor, detector, dismissed, excused, terms in (*self.tallies, *other.tallies):
            kind = actor, detector, dismissed, excused
            sums[kind] = sums.get(kind, 0) + terms
        return Account(self.boards + other.boards, [Tally(*kind, sums[kind]) for kind in sums])


def judged(accounts: Sequence[Account]) -> list[Standing]:
    """Nameless standings: less the dismissed boards, and allowing for the agreements."""
    standings = unadjusted(accounts)
    changed = [
        place
        for place, account in enumerate(accounts)
        if any(tally.dismissed or tally.excused for tally in account.tallies)
    ]
    these = [accounts[place] for place in changed]
    kept = [Account(boards, [t for t in tallies if not t.dismissed]) for boards, tallies in these]
    for place, excused, final in zip(changed, _weighed(these), _weighed(kept), strict=True):
        standings[place] = capped(final, capped(excused, standings[place]))
    return standings


def unadjusted(accounts: Sequence[Account]) -> list[Standing]:
    return _weighed(accounts, excusing=False)


def worth(detector: Detector, boards: Sequence[NDArray[np.int64] | None]) -> list[float]:
    """The evidence of each board's sums taken alone, and 0 for a board that has none."""
    scored = [sums for sums in boards if sums is not None]
    found = iter(weigh(detector, np.array(scored)) if scored else ())
    return [0.0 if sums is None else round(next(found).evidence, 8) for sums in boards]


def capped(standing: Standing, ceiling: Standing) -> Standing:
    """With its own findings, but no more evidence than `ceiling` has."""
    if standing.evidence <= ceiling.evidence:
        return standing
    level = standing.level if standing.level is Level.TOO_FEW else Level.of(ceiling.evidence)
    return replace(standing, level=level, evidence=ceiling.evidence)


def _weighed(accounts: Sequence[Account], *, excusing: bool = True) -> list[Standing]:
    sums: dict[Detector, dict[int, NDArray[np.int64]]] = defaultdict(dict)
    excused = set()
    for place, account in enumerate(accounts):
        for tally in account.tallies:
            sums[tally.detector][place] = sums[tally.detector].get(place, 0) + tally.sums
            # A player is excused by any one partnership's agreements.
            if excusing and tally.excused:
                excused.add((tally.detector, place))
    findings: list[dict[Detector, Finding]] = [{} for _ in accounts]
    for detector in Detector:
        if rows := sums.get(detector):
            allowed = np.array([(detector, place) in excused for place in rows])
            found = weigh(detector, np.array(list(rows.values())), allowed)
            for place, finding in zip(rows, found, strict=True):
                findings[place][detector] = _rounded(finding)
    return [
        Standing.of((), account.boards, found)
        for account, found in zip(accounts, findings, strict=True)
    ]


def _rounded(found: Finding) -> Finding:
    """The last bits of a logarithm can depend on what else was in the batch."""
    z, evidence = round(found.z, 8), round(found.evidence, 8)
    return Finding(found.decisions, found.observed, found.expected, z, evidence)
