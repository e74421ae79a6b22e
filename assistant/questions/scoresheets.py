"""Scoring an event, with the solver's pars where there is no field to compare with."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import AsyncGenerator, Sequence

from assistant.bridge import Board
from assistant.errors import IncompleteError, LimitError, SolverTimeoutError
from assistant.events import Event, Method, Scoresheet, par_boards
from assistant.solver import SolverPool

MOST_PAR_DEALS = 200


async def scoresheets(
    boards: Sequence[Board], method: Method | None, solvers: SolverPool
) -> AsyncGenerator[Scoresheet]:
    event = await asyncio.to_thread(Event.of, boards, method)
    try:
        sheet = await asyncio.to_thread(Scoresheet.against_field, event)
    except IncompleteError as no_field:
        yield Scoresheet(event, None, ())
        try:
            deals = await asyncio.to_thread(par_boards, event)
            sheet = Scoresheet.against_par(event, await solve_pars(deals, solvers))
        except (IncompleteError, LimitError) as no_par:
            raise IncompleteError(f"{no_field} Nor is there one against par. {no_par}") from None
    yield sheet


async def solve_pars(boards: Sequence[Board], solvers: SolverPool) -> dict[Board, int]:
    """North-South's par on each board, but for any that the solver cannot finish."""
    if len(boards) > MOST_PAR_DEALS:
        raise LimitError(
            f"That needs par for {len(boards):,} deals, and the limit is {MOST_PAR_DEALS}."
        )
    pars = {}

    async def solve(board: Board) -> None:
        with contextlib.suppress(SolverTimeoutError):
            solution = await solvers.solve(board, bulk=True)
            pars[board] = solution.par.score_ns

    await asyncio.gather(*map(solve, boards))
    return pars
