"""Tricks over many layouts: the net's values at once, corrected by the solver as time allows."""

from __future__ import annotations

import asyncio
import contextlib
import math
from collections.abc import AsyncGenerator, Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from assistant.bridge import Deal
from assistant.dealing.layouts import deal_of
from assistant.errors import SolverTimeoutError
from assistant.human.knowledge import Basis
from models.human.hands import Layouts

Tricks = NDArray[np.int64]
"""[layout, choice]"""

NET_BIAS = 0.04
"""The net tends to err the same way all through one problem: by up to this many of a measure's
standard deviations. `kibitz-lab check-advice` measures 0.032."""
_NET_WORTH = 30  # solved layouts that say as much about that bias as the figure above does
_SECONDS_A_REPORT = 0.5


@dataclass(frozen=True, slots=True)
class Estimate:
    mean: float
    error: float
    """One standard error."""

    @classmethod
    def of(cls, samples: NDArray[Any]) -> Estimate:
        return cls(
            float(samples.mean()), float(samples.std() / math.sqrt(max(1, len(samples) - 1)))
        )


@dataclass(frozen=True, slots=True)
class Progress:
    basis: Basis
    layouts: int
    solved: int
    final: bool


class Simulation:
    def __init__(self, layouts: Layouts, basis: Basis, guessed: Tricks) -> None:
        self.layouts, self.basis, self.guessed = layouts, basis, guessed
        self.tricks = guessed.copy()
        self.solved = np.zeros(len(layouts), bool)

    def estimate(self, measure: Callable[[Tricks], NDArray[Any]]) -> list[Estimate]:
        """The mean of a measure, for each choice.

        The net's mistakes on the solved layouts correct its values for the others, so a hundred
        solved layouts remove most of its bias from a thousand. A thread may call this meanwhile.
        """
        solved = self.solved.copy()
        values = guessed = measure(self.guessed).astype(float)
        if solved.any():
            values = measure(np.where(solved[:, None], self.tricks, self.guessed)).astype(float)
        mistakes = (values - guessed)[solved]
        unsolved, weight = 1 - solved.mean(), len(mistakes) + _NET_WORTH
        means = values.mean(0) + unsolved * mistakes.sum(0) / weight
        doubt = ((_NET_WORTH * NET_BIAS) ** 2 * values.var(0) + (mistakes**2).sum(0)) / weight**2
        errors = np.sqrt(values.var(0) / len(values) + unsolved**2 * doubt)
        means = means.clip(values.min(0), values.max(0))
        return [Estimate(*pair) for pair in zip(means.tolist(), errors.tolist(), strict=True)]

    async def refine(
        self, solve: Callable[[Deal], Awaitable[Sequence[int]]], seconds: float, *, at_once: int
    ) -> AsyncGenerator[Progress]:
        """Solve layouts until the time is up. Reports at once, and then twice a second."""
        waiting = iter(range(len(self.layouts)))

        async def work() -> None:
            for row in waiting:
                with contextlib.suppress(SolverTimeoutError):  # the net's value stands
                    self.tricks[row] = await solve(deal_of(self.layouts[row]))
                    self.solved[row] = True

        def progress(final: bool) -> Progress:
            return Progress(self.basis, len(self.layouts), int(self.solved.sum()), final)

        finished = seconds <= 0
        yield progress(finished)
        clock = asyncio.get_running_loop().time
        deadline = clock() + seconds
        workers = [asyncio.create_task(work()) for _ in range(0 if finished else at_once)]
        try:
            while not finished:
                pause = min(_SECONDS_A_REPORT, deadline - clock())
                done, busy = await asyncio.wait(workers, timeout=pause)
                for worker in done:
                    worker.result()
                finished = not busy or clock() >= deadline
                yield progress(finished)
        finally:
            for worker in workers:
                worker.cancel()
