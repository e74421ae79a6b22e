"""The engine's door for browsing: card values, reviews and scoresheets, as values and not words."""

from __future__ import annotations

import asyncio
import importlib
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from typing import TYPE_CHECKING

from assistant.bridge import Board, Card
from assistant.bridge.play import Playthrough
from assistant.errors import IncompleteError, LimitError
from assistant.solver import SolverPool

if TYPE_CHECKING:
    from assistant.advice.review import Review
    from assistant.events import Method
    from assistant.events.scoresheet import Scoresheet


class Study:
    """Made by `Engine.study`. What cannot be answered raises a `KibitzError`."""

    def __init__(self, solvers: SolverPool) -> None:
        self._solvers = solvers

    async def load(self) -> None:
        """Import the nets and the club's code, which on the event loop would stall a front end."""
        for module in ("assistant.questions.conversation", "assistant.club.facade"):
            await asyncio.to_thread(importlib.import_module, module)

    async def values(self, playthrough: Playthrough) -> dict[Card, int]:
        """Declarer's tricks after each legal card, with best play from then on. Best card first."""
        position = playthrough.position
        taken = await self._solvers.values(position)
        declaring = position.to_play.side is playthrough.declarer.side
        return {
            card: taken[card] if declaring else 13 - taken[card]
            for card in sorted(taken, key=lambda card: -taken[card])
        }

    async def reviews(self, board: Board) -> AsyncGenerator[Review]:
        """The cards that cost a trick at once, then again as each gets its verdict."""
        await self.load()
        from assistant.advice.review import review_play

        async with aclosing(review_play(board, self._solvers)) as reviews:
            async for review in reviews:
                yield review

    async def scoresheet(
        self, boards: Sequence[Board], method: Method | None = None
    ) -> AsyncGenerator[Scoresheet]:
        """The pairs against each other. Failing that, the travellers alone, then pairs against par.

        Raises `IncompleteError` if no board has a result.
        """
        from assistant import events
        from assistant.events.scoresheet import Scoresheet

        event = await asyncio.to_thread(events.Event.of, boards, method)
        try:
            sheet = await asyncio.to_thread(Scoresheet.against_field, event)
        except IncompleteError as no_field:
            yield Scoresheet(event, None, ())
            await self.load()
            from assistant.questions.answering.events import solve_pars

            try:
                deals = await asyncio.to_thread(events.par_boards, event)
                sheet = Scoresheet.against_par(event, await solve_pars(deals, self._solvers))
            except (IncompleteError, LimitError) as no_par:
                raise IncompleteError(
                    f"{no_field} Nor is there one against par. {no_par}"
                ) from None
        yield sheet
