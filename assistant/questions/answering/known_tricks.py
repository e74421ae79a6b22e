"""The double-dummy table that an answer rests on."""

from __future__ import annotations

import asyncio
from dataclasses import dataclass

from assistant.advice.prediction import predict
from assistant.bridge import TrickTable
from assistant.errors import SolverTimeoutError
from assistant.questions.context import Context


@dataclass(frozen=True, slots=True)
class KnownTricks:
    table: TrickTable
    caveat: str | None = None
    """Why the table is only an estimate."""

    @property
    def notes(self) -> tuple[str, ...]:
        return (self.caveat,) if self.caveat else ()


async def best_known_tricks(context: Context) -> KnownTricks:
    """The exact table if the cards and the time allow, and otherwise an estimate."""
    board = context.board
    caveat = "These are estimates, over many layouts of the unknown cards."
    if board.deal.is_ending:
        return KnownTricks((await context.solvers.solve(board)).tricks)
    if board.deal.is_complete:
        try:
            return KnownTricks((await context.solvers.solve(board)).tricks)
        except SolverTimeoutError as error:
            caveat = f"{error} This is an estimate."
    [prediction] = await asyncio.to_thread(predict, [board.deal])
    return KnownTricks(prediction.tricks, caveat)
