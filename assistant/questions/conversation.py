"""Questions in a row, each about the deal that the last one left."""

from __future__ import annotations

from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing

from assistant.bridge import Board
from assistant.questions.answer import Answer
from assistant.questions.answering import ANSWERERS
from assistant.questions.context import Context
from assistant.questions.grammar import parse
from assistant.questions.queries import Query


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
        query = parse(question) if isinstance(question, str) else question
        return ANSWERERS[type(query)](query, self._context)

    async def ask(self, question: str | Query) -> Answer:
        """The final answer."""
        async with aclosing(self.answers(question)) as answers:
            return [answer async for answer in answers][-1]
