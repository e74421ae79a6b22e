"""Train the paper's net in NumPy: one update for each pass over all the deals, as it describes."""

from __future__ import annotations

from collections.abc import Callable, Iterator

import numpy as np

from models.paper import Design, PaperNet
from models.weights import Floats

Layers = dict[str, Floats]
Rule = Callable[[Layers], Layers]
"""Turns gradients into changes of the weights."""


def untrained(design: Design, inputs: int, seed: int) -> PaperNet:
    rng, hidden = np.random.default_rng(seed), design.hidden
    weights = {
        "input": rng.normal(0, inputs**-0.5, (inputs, hidden)),
        "context": rng.normal(0, 0.5 * hidden**-0.5, (hidden, hidden)),
        "bias": np.zeros(hidden),
        "output": rng.normal(0, 0.1 * hidden**-0.5, hidden),
        "output_bias": np.full(1, 0.5),
    }
    return PaperNet(design, {name: array.astype(np.float32) for name, array in weights.items()})


def gradients(net: PaperNet, inputs: Floats, targets: Floats) -> Layers:
    """Of the mean squared error, propagated back through every step."""
    states = net.states(inputs)
    error = 2 * (net.output(states[-1]) - targets) / len(targets)
    by_state = error[:, None] * net.weights["output"]
    by_drive, by_context = np.zeros_like(by_state), np.zeros_like(net.weights["context"])
    for context, state in zip(states[-2::-1], states[:0:-1], strict=True):
        slope = 1 - state * state if net.design.activation == "tanh" else state * (1 - state)
        by_sum = by_state * slope
        by_drive += by_sum
        by_context += np.broadcast_to(context, state.shape).copy().T @ by_sum
        by_state = by_sum @ net.weights["context"].T
    return {
        "input": inputs.T @ by_drive,
        "context": by_context,
        "bias": by_drive.sum(axis=0),
        "output": error @ states[-1],
        "output_bias": error.sum(keepdims=True),
    }


class Backprop:
    """Gradient descent with momentum."""

    def __init__(self, rate: float, momentum: float = 0.9) -> None:
        self._rate, self._momentum = rate, momentum
        self._changes: Layers = {}

    def __call__(self, slopes: Layers) -> Layers:
        for name, slope in slopes.items():
            self._changes[name] = self._momentum * self._changes.get(name, 0) - self._rate * slope
        return self._changes


class Rprop:
    """Each weight has its own step, which grows while its gradient keeps its sign.

    The constants are Riedmiller and Braun's, but for a smaller first step.
    """

    FIRST_STEP, GROWTH, SHRINKAGE, LEAST, MOST = 0.01, 1.2, 0.5, 1e-6, 50

    def __init__(self) -> None:
        self._steps: Layers = {}
        self._signs: Layers = {}

    def __call__(self, slopes: Layers) -> Layers:
        for name, slope in slopes.items():
            agreement = np.sign(slope) * self._signs.get(name, 0)
            step = self._steps.setdefault(name, np.full_like(slope, self.FIRST_STEP))
            step[agreement > 0] *= self.GROWTH
            step[agreement < 0] *= self.SHRINKAGE
            step.clip(self.LEAST, self.MOST, out=step)
            # A weight that has just overshot rests for an epoch, so it is not punished twice.
            self._signs[name] = np.sign(slope) * (agreement >= 0)
        return {name: -self._signs[name] * self._steps[name] for name in slopes}


def epochs(net: PaperNet, rule: Rule, inputs: Floats, targets: Floats) -> Iterator[PaperNet]:
    """The net as it starts, and after each epoch, without end."""
    while True:
        yield net
        changes = rule(gradients(net, inputs, targets))
        net = PaperNet(net.design, {name: w + changes[name] for name, w in net.weights.items()})
