"""The screen's false alarms, and then its power.

Simulated pairs draw real boards a club night at a time, and are looked at after each.
"""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import click
import numpy as np
from rich.table import Table

from assistant.collusion import power
from assistant.collusion.reports import REVIEW_ODDS, WATCH_ODDS, Detector, Standing
from assistant.collusion.scores import (
    DECISIONS,
    LEAN,
    PAIR_BIAS,
    TURNS,
    UNIT,
    by_probe,
    evidence_of,
    weigh,
)
from assistant.collusion.screen import Screen
from assistant.human.board_arrays import NONE, Ints
from lab import options
from lab.screen.cheats import NIGHT, Cheat
from lab.screen.corpus import Corpus, Pair, Scored, Tallies, read_pairs
from models.choices import Float64s
from tui.cli.reporting import show

WATCH, REVIEW = math.log10(WATCH_ODDS), math.log10(REVIEW_ODDS)

_PAIRS_AT_ONCE = 50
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
class Rates:
    """How many of so many pairs reached each level."""

    pairs: int
    watch: int
    """Includes those who went on to review."""
    review: int

    @classmethod
    def of(cls, evidence: Float64s) -> Rates:
        return cls(len(evidence), *(int((evidence >= level).sum()) for level in (WATCH, REVIEW)))


def combined(tallies: Tallies) -> Float64s:
    """The evidence of `Standing.of` for whole arrays, and minus infinity for `too-few`."""
    logs = [
        math.log(each.weight) + math.log(10) * evidence_of(tallies[each], PAIR_BIAS[each])
        for each in Detector
    ]
    enough = [by_probe(tallies[d])[..., DECISIONS].sum(-1) >= UNIT * d.fewest for d in Detector]
    return np.where(np.any(enough, axis=0), np.logaddexp.reduce(logs) / math.log(10), -np.inf)


def nights(sides: Tallies, count: int, random: np.random.Generator) -> Tallies:
    """So many club nights, each of boards drawn at random from one side's scores."""
    drawn = random.integers(len(sides[Detector.LEAD]), size=(NIGHT, count))
    return {
        each: sum((rows[some] for some in drawn), np.zeros((count, rows.shape[1]), np.int64))
        for each, rows in sides.items()
    }


def careers(pool: Tallies, drawn: Ints) -> Float64s:
    """(pairs, nights): the highest evidence so far, for pairs who play the nights `drawn`."""
    batches = np.array_split(drawn, math.ceil(len(drawn) / _PAIRS_AT_ONCE))
    evidence = [combined({d: pool[d][some].cumsum(1) for d in Detector}) for some in batches]
    return np.maximum.accumulate(np.concatenate(evidence), axis=1)


def with_biases(pool: Tallies, pairs: int, nights_each: int, random: np.random.Generator) -> Ints:
    """Nights for pairs that each have a bias of their own, as large as the evidence allows for.

    Weighting a night by `exp(bias × lean)` shifts a turn's mean lean by `bias`. A pair leans the
    same way for all detectors, which is the worst case.
    """
    tilt = np.zeros(len(pool[Detector.LEAD]))
    for detector, tallies in pool.items():
        for rows in by_probe(tallies).swapaxes(0, 1):
            spread = rows[:, LEAN].std() / math.sqrt(max(rows[:, TURNS].mean() / UNIT, 1e-9))
            tilt += PAIR_BIAS[detector] * rows[:, LEAN] / max(spread, 1)
    drawn = []
    for group in np.array_split(np.sort(random.normal(size=pairs)), math.ceil(pairs / 50)):
        odds = np.exp(group.mean() * tilt).cumsum()
        drawn.append(odds.searchsorted(odds[-1] * random.random((len(group), nights_each))))
    return np.concatenate(drawn)


def boards_needed(highest: Float64s) -> int | None:
    """After how many boards 80% of the `careers` had reached review."""
    caught = (highest >= REVIEW).mean(0) >= 0.8
    return NIGHT * (int(caught.argmax()) + 1) if caught.any() else None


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

    def cheating(self, cheat: Cheat, honest_at_first: int = 0) -> Float64s:
        """The `careers` of such cheats, from when the cheating starts."""
        pool = self._nights(self._scored.planted(cheat, self._random))
        drawn = self._draw(pool, LONG_CAREER)
        if honest_at_first:
            before = self._nights(self._scored.sides)
            drawn += len(before[cheat.detector])
            drawn = np.hstack([self._draw(before, honest_at_first), drawn])
            pool = {each: np.concatenate([before[each], pool[each]]) for each in pool}
        return careers(pool, drawn)[:, honest_at_first // NIGHT :]

    def _nights(self, sides: Tallies) -> Tallies:
        return nights(sides, 20 * self._pairs, self._random)

    def _draw(self, pool: Tallies, boards: int) -> Ints:
        return self._random.integers(len(pool[Detector.LEAD]), size=(self._pairs, boards // NIGHT))


def _standing(tallies: Tallies, boards: int) -> Standing:
    return Standing.of((), int(boards), {d: weigh(d, tally)[0] for d, tally in tallies.items()})


@click.command()
@options.archives
@click.option("--labelled", type=options.EXISTING, help="Known cheats: two names a line.")
@click.option("--online", type=options.EXISTING, help="Club boards, robots' among them.")
@options.number("--honest", 50_000)
@options.number("--pairs", 1000, "For each trial.")
@options.weights
@click.option("--save-reach", type=options.FOLDER, help="Write the power that reports quote here.")
@options.seed
def check_screen(
    archives: tuple[Path, ...],
    labelled: Path | None,
    online: Path | None,
    honest: int,
    pairs: int,
    weights: Path | None,
    save_reach: Path | None,
    seed: int,
) -> None:
    """Measure the screen's false alarms and its power on played boards.

    \b
    kibitz-lab check-screen championships/ --labelled sanctioned-pairs.txt
    """
    known = read_pairs(labelled) if labelled else set()
    screen = Screen.load(weights) if weights else Screen.load()
    scored = Scored(Corpus.read(archives), screen)
    trials = Trials(scored, pairs, seed)
    for place, standing in trials.labelled(known):
        each = ", ".join(
            f"{name} {found.evidence:z.1f}" for name, found in standing.detectors.items()
        )
        click.echo(
            f"Labelled pair in place {place:,}: {standing.boards:,} boards, {standing.level}, "
            f"evidence {standing.shown_evidence} ({each})"
        )
    spreads = (f"{name} {bias:.3f}" for name, bias in scored.pair_biases(known).items())
    click.echo(f"Spread of unlabelled pairs' own leans: {', '.join(spreads)}")

    alarms = {
        "Real unlabelled pairs with a level": trials.unlabelled(known, 0),
        f"  with {SEASONED} boards or more": trials.unlabelled(known, SEASONED),
        f"Resampled, each with a bias, {LONG_CAREER:,} boards": trials.honest(honest),
        "Only boards that they declared": trials.selected(declaring=True),
        "Only boards that they defended": trials.selected(declaring=False),
        **{f"Decoy: {cheat}": trials.decoy(cheat) for cheat in CHEATS},
    }
    if online:
        club = Trials(Scored(Corpus.read([online]), screen), pairs, seed)
        alarms["Online pairs with a level"] = club.unlabelled((), 0)
        alarms[f"Online humans dealt into pairs of {DEALT_CAREER}"] = club.dealt_at_random(20)
        robots = club.robots()
        click.echo(
            f"Online robots as one pair: {robots.boards:,} boards, {robots.level}, "
            f"evidence {robots.shown_evidence}"
        )
    show("", _alarms_table(alarms), "", _power_table(trials, save_reach))


def _alarms_table(alarms: dict[str, Rates]) -> Table:
    table = options.figures("Honest, or presumed so", "Pairs", "Watch or above", "Review")
    for trial, rates in alarms.items():
        shares = (f"{n:,} ({n / max(rates.pairs, 1):.3%})" for n in (rates.watch, rates.review))
        table.add_row(trial, f"{rates.pairs:,}", *shares)
    return table


def _power_table(trials: Trials, save_reach: Path | None) -> Table:
    found = {str(cheat): trials.cheating(cheat) for cheat in CHEATS}
    found[f"{LATE_CHEAT}, after 500 honest"] = trials.cheating(LATE_CHEAT, honest_at_first=500)
    table = options.figures("Cheat at review, by boards", *(f"{n:,}" for n in MARKS), "80% at")
    for cheat, highest in found.items():
        shares = (f"{np.mean(highest[:, mark // NIGHT - 1] >= REVIEW):.1%}" for mark in MARKS)
        boards = boards_needed(highest)
        table.add_row(cheat, *shares, f"{boards:,}" if boards else f"over {LONG_CAREER:,}")
    if save_reach:
        needed = {words: boards_needed(found[str(cheat)]) for cheat, words in REACH.items()}
        power.save(save_reach, {words: boards for words, boards in needed.items() if boards})
    return table
