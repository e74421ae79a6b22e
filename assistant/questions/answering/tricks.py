"""The double-dummy table, and par."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncGenerator
from dataclasses import dataclass

from assistant.advice.prediction import predict
from assistant.bridge import STRAINS, TrickTable
from assistant.display import phrases
from assistant.display.text import count
from assistant.errors import SolverTimeoutError
from assistant.questions.answer import Answer, Table
from assistant.questions.answering import wording
from assistant.questions.context import Context
from assistant.questions.language import queries as q


@dataclass(frozen=True, slots=True)
class KnownTricks:
    table: TrickTable
    caveat: str | None = None
    """Why the table is only a prediction."""

    @property
    def notes(self) -> tuple[str, ...]:
        return (self.caveat,) if self.caveat else ()


async def best_known_tricks(context: Context) -> KnownTricks:
    """The exact table if the cards and the time allow, and otherwise the net's."""
    board = context.board
    caveat = "These are predictions, over many layouts of the unknown cards."
    if board.deal.is_ending:
        return KnownTricks((await context.solvers.solve(board)).tricks)
    if board.deal.is_complete:
        try:
            return KnownTricks((await context.solvers.solve(board)).tricks)
        except SolverTimeoutError as error:
            caveat = f"{error} This is the net's prediction."
    [prediction] = await asyncio.to_thread(predict, [board.deal])
    return KnownTricks(prediction.tricks, caveat)


async def tricks(query: q.Tricks, context: Context) -> AsyncGenerator[Answer]:
    seats, strain = context.seats(query.who), query.strain
    known = await best_known_tricks(context)
    if strain:
        takers = {n: [s for s in seats if known.table[s, strain] == n] for n in range(13, -1, -1)}
        parts = [
            f"{count(n, 'trick')} for {wording.either(who)}" for n, who in takers.items() if who
        ]
        yield Answer(f"Declaring in {strain.symbol}: {'; '.join(parts)}.", notes=known.notes)
    else:
        rows = ([seat.label, *(known.table[seat, each] for each in STRAINS)] for seat in seats)
        table = Table.of(["Declarer", *(each.symbol for each in STRAINS)], rows)
        yield Answer("Tricks with best play all round.", (table,), known.notes)


async def par(_: q.WhatIsPar, context: Context) -> AsyncGenerator[Answer]:
    board = context.board
    board.deal.whole_hands()
    try:
        found = (await context.solvers.solve(board)).par
    except SolverTimeoutError as error:
        [prediction] = await asyncio.to_thread(predict, [board.deal])
        found = await context.solvers.par(board, prediction.tricks)
        notes = [f"{error} This is par for the net's predicted tricks."]
    else:
        notes = []
    if board.score_ns is not None:
        notes.append(f"At the table: {phrases.result(board)}.")
    yield Answer(f"Par: {phrases.par(found, board)}.", notes=tuple(notes), result=found)
