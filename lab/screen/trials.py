"""The trials that the manual reports: false alarms first, and then power."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

import numpy as np

from assistant.collusion.reports import Detector, Standing
from assistant.collusion.scores import weigh
from assistant.human.board_arrays import NONE, Ints
from lab.screen.careers import (
    NIGHT,
    REVIEW,
    Rates,
    Tallies,
    boards_needed,
    careers,
    combined,
    nights,
    with_biases,
)
from lab.screen.cheats import Cheat
from lab.screen.corpus import Pair
from lab.screen.scored import Scored

LONG_CAREER, DECOY_CAREER, DEALT_CAREER, SEASONED = 2000, 1000, 500, 200
"""In boards."""
MARKS = (100, 500, 1000)
"""After these numbers of boards, power is reported."""

CHEATS = (
    Cheat(Detector.LEAD, 1.0),
    Cheat(Detector.LEAD, 0.25),
    *(Cheat(detector, 0.5, careful) for detector in Detector for careful in (False, True)),
    *(Cheat(Detector.SIGHT, 0.5, only=name) for name in ("finesses", "overcalls")),
)
LATE_CHEAT = Cheat(Detector.LEAD, 0.5)
REACH = {
    Cheat(Detector.LEAD, 1.0): "a pair who always lead partner's best suit",
    Cheat(Detector.LEAD, 0.25): "a pair who lead partner's best suit one time in four",
    Cheat(Detector.LEAD, 0.5, careful=True): "a pair who cheat on half of their close leads",
}
"""The cheats by which reports say what could have been detected."""


@dataclass(frozen=True)
class Power:
    reviewed: tuple[float, ...]
    """The share at review by each of `MARKS`."""
    boards: int | None
    """That it takes to send 80% to review, if `LONG_CAREER` is enough."""


class Trials:
    def __init__(self, scored: Scored, pairs: int, seed: int) -> None:
        """`pairs` are planted for each cheat and each decoy."""
        self._scored, self._pairs, self._random = scored, pairs, np.random.default_rng(seed)

    def labelled(self, labelled: Collection[Pair]) -> Iterator[tuple[int, Standing]]:
        """With their places among all pairs."""
        tallies, boards = self._scored.pairs
        for place, pair in enumerate(np.argsort(-combined(tallies)), start=1):
            if self._scored.corpus.pairs[pair] in labelled:
                yield place, _standing({d: t[[pair]] for d, t in tallies.items()}, boards[pair])

    def unlabelled(self, labelled: Collection[Pair], fewest_boards: int) -> Rates:
        tallies, boards = self._scored.pairs
        wanted = self._scored.unlabelled(labelled) & (boards >= fewest_boards)
        evidence = combined(tallies)[wanted]
        return Rates.of(evidence[np.isfinite(evidence)])

    def honest(self, pairs: int) -> Rates:
        pool = nights(self._scored.sides, 2 * pairs, self._random)
        drawn = with_biases(pool, pairs, LONG_CAREER // NIGHT, self._random)
        return Rates.of(careers(pool, drawn)[:, -1])

    def selected(self, *, declaring: bool) -> Rates:
        """Honest pairs of whom the club has only the boards that they declared, or defended."""
        wanted = self._scored.corpus.declares.ravel() == declaring
        pool = self._nights({each: rows[wanted] for each, rows in self._scored.sides.items()})
        return Rates.of(careers(pool, self._draw(pool, LONG_CAREER))[:, -1])

    def robots(self) -> Standing:
        """All of them, pooled as one pair."""
        robot = self._scored.corpus.robot
        group = np.where(robot.ravel(), 0, NONE)
        tallies = {d: t.sums(group[t.players], 1) for d, t in self._scored.turns.items()}
        return _standing(tallies, robot.any(1).sum())

    def dealt_at_random(self, deals: int) -> Rates:
        """The sides with no robot, dealt out so many times into pairs of `DEALT_CAREER` boards."""
        robot = self._scored.corpus.robot
        humans = np.flatnonzero(~(robot[:, :2] | robot[:, 2:]).ravel())
        whole = len(humans) // DEALT_CAREER * DEALT_CAREER
        evidence = []
        for _ in range(deals):
            dealt = self._random.permutation(humans)[:whole].reshape(-1, DEALT_CAREER)
            evidence.append(combined({d: s[dealt].sum(1) for d, s in self._scored.sides.items()}))
        return Rates.of(np.concatenate(evidence))

    def decoy(self, cheat: Cheat) -> Rates:
        pool = self._nights(self._scored.planted(replace(cheat, decoy=True), self._random))
        return Rates.of(careers(pool, self._draw(pool, DECOY_CAREER))[:, -1])

    def power(self, cheat: Cheat, honest_at_first: int = 0) -> Power:
        """Boards count from when the cheating starts."""
        pool = self._nights(self._scored.planted(cheat, self._random))
        drawn = self._draw(pool, LONG_CAREER)
        if honest_at_first:
            before = self._nights(self._scored.sides)
            drawn = np.hstack(
                [self._draw(before, honest_at_first), drawn + len(before[cheat.detector])]
            )
            pool = {
                detector: np.concatenate([before[detector], pool[detector]]) for detector in pool
            }
        highest = careers(pool, drawn)[:, honest_at_first // NIGHT :]
        reviewed = ((highest[:, mark // NIGHT - 1] >= REVIEW).mean() for mark in MARKS)
        return Power(tuple(map(float, reviewed)), boards_needed(highest))

    def _nights(self, sides: Tallies) -> Tallies:
        return nights(sides, 20 * self._pairs, self._random)

    def _draw(self, pool: Tallies, boards: int) -> Ints:
        return self._random.integers(len(pool[Detector.LEAD]), size=(self._pairs, boards // NIGHT))


def _standing(tallies: Tallies, boards: int) -> Standing:
    return Standing.of((), int(boards), {d: weigh(d, tally)[0] for d, tally in tallies.items()})
