"""One probe with its trained nets and its calibration, and the file that holds them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np

from assistant.collusion.bets import Bets, Field
from assistant.collusion.probes import Probe
from assistant.collusion.probes.probe import Choices
from assistant.human.board_arrays import BoardArrays, DecisionPoints, Ints
from models.choices import Expectations, Views, expect
from models.weights import load_weights, save_weights


@dataclass(frozen=True)
class Watcher:
    """One net for each fold of deals, trained on the other folds.

    No board is ever scored by a net that saw its deal, even a board of the training archive.
    """

    probe: Probe
    nets: Sequence[Mapping[str, Any]]
    field: Field

    @classmethod
    def load(cls, probe: Probe, folder: Path) -> Watcher:
        weights = load_weights(*file_of(probe, folder))
        nets = [
            {name: stack[fold].astype(np.float64) for name, stack in weights.arrays.items()}
            for fold in range(weights.card["folds"])
        ]
        field = Field(**{name: np.array(values) for name, values in weights.card["field"].items()})
        return cls(probe, nets, field)

    def save(self, folder: Path, card: Mapping[str, Any]) -> None:
        stacks = {name: np.stack([net[name] for net in self.nets]) for name in self.nets[0]}
        field = {name: values.tolist() for name, values in asdict(self.field).items()}
        card = {**card, "folds": len(self.nets), "field": field}
        save_weights(*file_of(self.probe, folder), stacks, card)

    def expect(self, views: Views, deal_hashes: Ints) -> Expectations:
        return expect(self.nets, views, deal_hashes % len(self.nets))

    def watch(self, tables: BoardArrays, moments: DecisionPoints) -> tuple[Choices, Expectations]:
        views, choices = self.probe.observe(tables, moments)
        return choices, self.expect(views, tables.deal_hash[moments.table])

    def bets(self, tables: BoardArrays, first_board: int = 0) -> Bets:
        moments = self.probe.evidence(tables)
        outcomes = self.field.settle(*self.watch(tables, moments))
        return Bets(4 * (first_board + moments.table) + moments.seat, self.probe.stake, outcomes)


def file_of(probe: Probe, folder: Path) -> tuple[Path, str]:
    """With the name of the architecture."""
    return folder / f"{probe.name}.npz", f"{probe.name}-{probe.version}"
