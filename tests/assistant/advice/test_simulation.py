import numpy as np
import pytest

from assistant import SolverError, SolverTimeoutError
from assistant.advice.simulation import NET_BIAS, Simulation
from assistant.dealing.layouts import layout_of
from assistant.human.knowledge import Basis
from tests import seasons

LAYOUTS = 1000
TRUTH = np.arange(LAYOUTS)[:, None] % 4 + 8


def simulation(guessed):
    return Simulation(np.tile(layout_of(seasons.deal(1)), (LAYOUTS, 1)), Basis.RANDOM, guessed)


def estimate_after(solved, guessed):
    run = simulation(guessed)
    run.tricks[:solved], run.solved[:solved] = TRUTH[:solved], True
    return run.estimate(lambda tricks: tricks)[0]


def test_a_few_solved_layouts_remove_most_of_the_nets_bias_from_all():
    assert estimate_after(0, TRUTH + 1).mean == 10.5
    assert estimate_after(120, TRUTH + 1).mean == pytest.approx(9.5, abs=0.2)
    assert estimate_after(LAYOUTS, TRUTH + 1).mean == 9.5


def test_error_bars_allow_for_the_net_until_the_solver_has_checked_it():
    sampling = TRUTH.std() / LAYOUTS**0.5
    assert estimate_after(0, TRUTH).error == pytest.approx(
        np.hypot(sampling, NET_BIAS * TRUTH.std())
    )
    assert estimate_after(LAYOUTS, TRUTH).error == pytest.approx(sampling)


async def test_a_layout_that_overruns_keeps_the_nets_value():
    calls = iter(range(LAYOUTS))

    async def solve(deal):
        if next(calls) == 0:
            raise SolverTimeoutError
        return [13]

    run = simulation(TRUTH)
    *_, last = [progress async for progress in run.refine(solve, 600, at_once=2)]
    assert (last.solved, last.final, run.tricks[0, 0]) == (LAYOUTS - 1, True, 8)


async def test_a_broken_solver_is_reported():
    async def solve(deal):
        raise SolverError("The solver stopped unexpectedly.")

    with pytest.raises(SolverError):
        [progress async for progress in simulation(TRUTH).refine(solve, 600, at_once=2)]
