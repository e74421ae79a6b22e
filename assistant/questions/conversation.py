"""Questions in a row, each about the deal that the last one left."""

from __future__ import annotations

from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from dataclasses import replace

from assistant.bridge import Board
from assistant.display.text import printable
from assistant.questions.answer import Answer
from assistant.questions.answering import ABOUT_THE_CARDS, ANSWERERS
from assistant.questions.context import Context
from assistant.questions.language.grammar import parse
from assistant.questions.language.queries import OnBoard, Query


class Conversation:
    """Made by `Engine.conversation`. What cannot be answered raises a `KibitzError`."""

    def __init__(self, context: Context) -> None:
        self._context = context

    @property
    def boards(self) -> tuple[Board, ...]:
        return self._context.boards

    @property
    def place(self) -> int:
        """Of the current board, in `boards`."""
        return self._context.place

    def turn_to(self, boards: Sequence[Board], place: int = 0, *, truncated: bool = False) -> None:
        """`truncated` says that these are only some of a file's boards, and so no whole event."""
        self._context.turn_to(boards, place, truncated=truncated)

    def answers(self, question: str | Query) -> AsyncGenerator[Answer]:
        """A first answer as soon as there is one, then better ones. The last is `final`."""
        return self._answers(parse(question) if isinstance(question, str) else question)

    async def ask(self, question: str | Query) -> Answer:
        """The final answer."""
        async with aclosing(self.answers(question)) as answers:
            return [answer async for answer in answers][-1]

    async def _answers(self, query: Query) -> AsyncGenerator[Answer]:
        if isinstance(query, OnBoard):
            self._context.go_to(query.number)
            query = query.query
        async with aclosing(ANSWERERS[type(query)](query, self._context)) as answers:
            async for answer in answers:
                if type(query) in ABOUT_THE_CARDS and not self._context.board.sound:
                    warnings = map(printable, self._context.board.warnings)
                    answer = replace(answer, notes=(*answer.notes, *warnings))
                yield answer
