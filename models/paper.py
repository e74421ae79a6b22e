"""The 52-26-1 Elman net of Dharmalingam Muthusamy's paper on the double-dummy bridge problem.

The paper leaves much unsaid. `docs/contributing/predictor.md` lists the readings chosen here.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from models.blas import one_thread
from models.tricks.features import NOTRUMP, TRUMPS_FIRST, Holders
from models.tricks.net import at_least, logistic
from models.weights import SHIPPED, Floats, load_weights

ARCHITECTURE = "elman-paper-1"
WEIGHTS = SHIPPED / "paper.npz"

KINDS = ("suit", "notrump")
"""Each kind of contract has a net of its own."""

STEPS = 2
"""A deal is shown twice, so that the context units hold what the net first made of it."""

_RANK_CODE = np.linspace(0.9, 0.1, 13, dtype=np.float32)
_SUIT_CODE = np.array([[0.3], [0.5], [0.7], [0.9]], np.float32)
_HOLDER_CODE = np.array([1, -1, 0.8, -0.8], np.float32)  # declarer, leader, dummy, third hand
_POINTS = {"work": (4, 3, 2, 1), "bamberger": (7, 5, 3, 1)}


@dataclass(frozen=True)
class Design:
    hidden: int = 26
    activation: Literal["tanh", "logsig"] = "tanh"
    points: Literal["work", "bamberger"] | None = None
    """A count that adds four inputs: each hand's share of the points."""

    def encode(self, holders: Holders, strains: NDArray[np.int_]) -> Floats:
        """[deal and declarer, input], for each deal in its strain."""
        cards = np.take_along_axis(holders, TRUMPS_FIRST[strains][..., None], axis=1)
        seats = ((cards[:, None] - np.arange(4)[:, None, None]) % 4).reshape(-1, 4, 13)
        inputs: Floats = (_HOLDER_CODE[seats] * _SUIT_CODE * _RANK_CODE).reshape(-1, 52)
        if self.points is None:
            return inputs
        values = np.array(_POINTS[self.points], np.float32)
        honours = seats[:, None, :, :4] == np.arange(4)[:, None, None]
        return np.hstack(
            [inputs, honours.sum(axis=2, dtype=np.float32) @ values / values.sum() / 4]
        )


@dataclass(frozen=True)
class PaperNet:
    design: Design
    weights: Mapping[str, Floats]

    def states(self, inputs: Floats) -> list[Floats]:
        """The context before each step, and then the last hidden state."""
        w = self.weights
        activate = np.tanh if self.design.activation == "tanh" else logistic
        drive = inputs @ w["input"] + w["bias"]
        states = [activate(np.zeros_like(w["bias"][None]))]  # the middle of the range
        for _ in range(STEPS):
            states.append(activate(drive + states[-1] @ w["context"]))
        return states

    def output(self, state: Floats) -> Floats:
        return state @ self.weights["output"] + self.weights["output_bias"]

    def tricks(self, inputs: Floats) -> Floats:
        """Declarer's tricks, not rounded."""
        return (self.output(self.states(inputs)[-1]) - 0.1) * (13 / 0.8)


def as_output(tricks: NDArray[np.int8]) -> Floats:
    """Tricks on the net's scale, which is the paper's 0.1 to 0.9."""
    return 0.1 + tricks.astype(np.float32) * (0.8 / 13)


class PaperPredictor:
    """Both nets, answering as `TrickNet` does. The odds come from the spread of their errors."""

    def __init__(self, nets: Mapping[str, PaperNet], sharpness: Mapping[str, float]) -> None:
        self._nets, self._sharpness = nets, sharpness

    @one_thread()
    def tables(self, holders: Holders) -> Floats:
        """[deal, strain, declarer, n]: the chance of more than `n` tricks."""
        by_strain = []
        for strain in range(5):
            kind = KINDS[strain == NOTRUMP]
            net = self._nets[kind]
            tricks = net.tricks(net.design.encode(holders, np.full(len(holders), strain)))
            by_strain.append(at_least(tricks.reshape(-1, 4), np.array(self._sharpness[kind], "f")))
        return np.stack(by_strain, axis=1)


@cache
def load_paper_nets(path: Path = WEIGHTS) -> PaperPredictor:
    """Raises `WeightsError` unless `path` holds weights for the paper's nets."""
    stored = load_weights(path, ARCHITECTURE)
    weights: dict[str, dict[str, Floats]] = {kind: {} for kind in KINDS}
    for name, array in stored.arrays.items():
        kind, layer = name.split(".")
        weights[kind][layer] = array
    design = Design(**stored.card["design"])
    nets = {kind: PaperNet(design, weights[kind]) for kind in KINDS}
    return PaperPredictor(nets, stored.card["sharpness"])
