"""The trick predictor's accuracy on the test deals, and its speed against the solver."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

from assistant.advice.prediction import predict
from assistant.solver.dds import solve_tables, use_threads
from lab.labels import LabelFile, deals_of
from lab.trick_scores import net_scores
from models.tricks.net import load_trick_net

_BATCH = 40  # the most that the solver takes at once, and so its best case


class TrickBenchmark:
    """Times are processor time, summed over threads, so that both sides are charged alike."""

    def __init__(self, labels: Path, timed_deals: int) -> None:
        self._tables = LabelFile.at(labels / "test.tables")
        self._leads = LabelFile.at(labels / "test.leads13")
        self._leads.read(most=1)  # fail now, not after the race
        self.timed = deals_of(self._tables.read(most=timed_deals)[0])
        self._solver_seconds = self._net_seconds = 0.0

    def race(self) -> Iterator[int]:
        """Give the solver and the net the same deals in turn, yielding how many are done."""
        use_threads(1)
        predict(self.timed[:1])  # loads the weights
        for start in range(0, len(self.timed), _BATCH):
            batch = self.timed[start : start + _BATCH]
            self._solver_seconds += _seconds(partial(solve_tables, batch))
            # A single run of the net is too short for the clock on Windows.
            self._net_seconds += _seconds(partial(predict, batch), repeats=10)
            yield start + len(batch)

    def results(self) -> dict[str, float]:
        """Call after `race`. Shares are fractions of 1, and other names give their units."""
        singles = [_seconds(partial(predict, [deal]), repeats=10) for deal in self.timed[:20]]
        return {
            "deals": self._tables.count,
            "deals_with_leads": self._leads.count,
            **net_scores(load_trick_net(), self._tables, self._leads),
            "net_tables_per_second": len(self.timed) / self._net_seconds,
            "solver_tables_per_second": len(self.timed) / self._solver_seconds,
            "times_faster": self._solver_seconds / self._net_seconds,
            "one_deal_milliseconds": 1000 * median(singles),
        }


def _seconds(job: Callable[[], object], repeats: int = 1) -> float:
    start = time.process_time()
    for _ in range(repeats):
        job()
    return (time.process_time() - start) / repeats
