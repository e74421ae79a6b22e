"""The screen: scores every imported board with the nets alone."""

from __future__ import annotations

import hashlib
from collections import deque
from collections.abc import Collection, Generator, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import asdict, dataclass
from functools import cache, cached_property
from itertools import chain, islice
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from assistant.bridge import SEATS, Board, Seat
from assistant.collusion.bets import Bets, Field, Outcomes
from assistant.collusion.eligibility import flaw
from assistant.collusion.probes import PROBES, Probe
from assistant.collusion.probes.probe import Choices
from assistant.collusion.reports import Decision
from assistant.collusion.scores import UNSCORED, Scores, pack
from assistant.errors import ClubError
from assistant.human.board_arrays import BoardArrays, DecisionPoints
from assistant.human.experts import nets_in, weights_file
from assistant.system.processes import Child, Purpose
from models.choices import Expectations, Float64s, expect
from models.weights import SHIPPED, fingerprint_of, load_weights, save_weights

_METHOD = "1"
"""Raise it whenever the bets, their packing or their weighing change: clubs are then rescored."""


_Tag = TypeVar("_Tag")

_SCREEN = Purpose("The screen", ClubError, "Try again.")


@dataclass(frozen=True)
class TrainedProbe:
    """One net for each fold of deals, trained on the other folds.

    No board is ever scored by a net that saw its deal, even a board of the training archive.
    """

    probe: Probe
    nets: Sequence[Mapping[str, Any]]
    field: Field

    @classmethod
    def load(cls, probe: Probe, folder: Path) -> TrainedProbe:
        weights = load_weights(*weights_file(probe.name, probe.version, folder))
        field = Field(**{name: np.array(values) for name, values in weights.card["field"].items()})
        return cls(probe, nets_in(weights), field)

    def save(self, folder: Path, card: Mapping[str, Any]) -> None:
        stacks = {name: np.stack([net[name] for net in self.nets]) for name in self.nets[0]}
        field = {name: values.tolist() for name, values in asdict(self.field).items()}
        card = {**card, "folds": len(self.nets), "field": field}
        save_weights(*weights_file(self.probe.name, self.probe.version, folder), stacks, card)

    def observe(
        self, arrays: BoardArrays, decisions: DecisionPoints
    ) -> tuple[Choices, Expectations]:
        views, choices = self.probe.observe(arrays, decisions)
        folds = arrays.deal_hash[decisions.table] % len(self.nets)
        return choices, expect(self.nets, views, folds)

    def bets(self, arrays: BoardArrays, first_board: int = 0) -> Bets:
        decisions = self.probe.evidence(arrays)
        outcomes = self.field.settle(*self.observe(arrays, decisions))
        return Bets(
            4 * (first_board + decisions.table) + decisions.seat, self.probe.stake, outcomes
        )


@dataclass(frozen=True)
class Screen:
    """The nets are read when first needed, since most reports need only the `model`."""

    folder: Path
    model: str
    """Stamps stored scores, so that new weights cause a rescoring."""

    @staticmethod
    @cache
    def load(folder: Path = SHIPPED) -> Screen:
        files = (weights_file(probe.name, probe.version, folder)[0] for probe in PROBES)
        fingerprints = _METHOD + "".join(map(fingerprint_of, files))
        return Screen(folder, hashlib.sha256(fingerprints.encode()).hexdigest()[:12])

    @cached_property
    def trained_probes(self) -> Mapping[Probe, TrainedProbe]:
        return {probe: TrainedProbe.load(probe, self.folder) for probe in PROBES}

    def score(self, boards: Sequence[Board]) -> list[Scores]:
        """Each board's scores, which are empty if it is not evidence."""
        places, arrays = arrays_of(boards)
        return in_places(len(boards), places, self.score_arrays(arrays))

    def score_arrays(self, arrays: BoardArrays) -> list[Scores]:
        if not arrays:
            return []
        return pack(len(arrays), [trained.bets(arrays) for trained in self.trained_probes.values()])

    def decisions(
        self, boards: Sequence[Board], seats: Sequence[Collection[Seat]] | None = None
    ) -> list[list[Decision]]:
        """The calls and cards behind each board's scores, in the order made; of `seats` alone."""
        made: list[list[Decision]] = [[] for _ in boards]
        places, arrays = arrays_of(boards)
        wanted = np.array([[not seats or s in seats[at] for s in SEATS] for at in places], bool)
        for probe, trained in self.trained_probes.items():
            decisions = probe.evidence(arrays)
            decisions = decisions[wanted.reshape(-1, 4)[decisions.table, decisions.seat]]
            choices, expected = trained.observe(arrays, decisions)
            outcomes, field = trained.field.settle(choices, expected), expected.policy
            described = _described(probe, decisions, choices, choices.of_chosen(field), outcomes)
            for table, decision in zip(decisions.table, described, strict=True):
                made[places[table]].append(decision)
        return [sorted(each, key=lambda d: (d.call is None, d.call, d.card)) for each in made]


def arrays_of(boards: Sequence[Board]) -> tuple[list[int], BoardArrays]:
    """The boards that can be scored, with their places."""
    places = [place for place, board in enumerate(boards) if not flaw(board)]
    return places, BoardArrays.of([boards[place] for place in places])


def in_places(boards: int, places: Sequence[int], scores: Sequence[Scores]) -> list[Scores]:
    """The scores of `arrays_of` so many boards, among the empty ones of the rest."""
    found = dict(zip(places, scores, strict=True))
    return [found.get(place, UNSCORED) for place in range(boards)]


def _described(
    probe: Probe, decisions: DecisionPoints, choices: Choices, field: Float64s, outcomes: Outcomes
) -> Iterator[Decision]:
    worth = np.log10(1 + probe.stake * (outcomes.payouts.mean(1) - 1))
    # Of options that tie for best, name the one that was taken.
    best = np.where(outcomes.hit > 0, choices.chosen, choices.best.argmax(1))
    figures = np.column_stack([outcomes.hit, outcomes.chance, field, worth]).tolist()
    for row, (hit, chance, share, evidence) in enumerate(figures):
        seat, place = SEATS[decisions.seat[row]], int(decisions.place[row])
        action = probe.actions[choices.chosen[row]]
        reason = (
            f"{seat.label} {action}, as {_percent(share)} of experts would. "
            f"{probe.truths[best[row]]}{', jointly' if 0 < hit < 1 else ''}. "
            f"For an honest player, that choice is a hit {_percent(chance)} of the time."
        )
        call, card = (place, None) if probe.in_auction else (None, place)
        yield Decision(
            probe.detector, seat, call, card, action, hit, chance, share, evidence, reason
        )


def _percent(share: float) -> str:
    return "under 1%" if share < 0.01 else "over 99%" if share > 0.99 else f"{share:.0%}"


def scored_ahead(
    batches: Iterable[tuple[_Tag, Sequence[Board]]],
) -> Generator[tuple[_Tag, list[Scores]]]:
    """Each batch's tag, with the `Screen.score` of its boards.

    After the first, a child screens one batch while the last is being stored. It gets only arrays,
    with no names in them.
    """
    batches = iter(batches)
    for tag, boards in islice(batches, 1):
        yield tag, Screen.load().score(boards)
    if second := next(batches, None):
        yield from _scored_apart(chain([second], batches))


def _scored_apart(
    batches: Iterable[tuple[_Tag, Sequence[Board]]],
) -> Iterator[tuple[_Tag, list[Scores]]]:
    with Child(_SCREEN) as child:
        sent: deque[tuple[_Tag, int, list[int], Future[list[Scores]]]] = deque()

        def earliest() -> tuple[_Tag, list[Scores]]:
            tag, size, places, scores = sent.popleft()
            return tag, in_places(size, places, scores.result())

        for tag, boards in batches:
            places, arrays = arrays_of(boards)
            sent.append((tag, len(boards), places, child.submit(_score, arrays)))
            if len(sent) > 1:
                yield earliest()
        yield earliest()


def _score(arrays: BoardArrays) -> list[Scores]:
    return Screen.load().score_arrays(arrays)
