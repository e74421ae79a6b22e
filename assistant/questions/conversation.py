"""Questions in a row, each about the deal that the last one left."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import replace
from typing import TYPE_CHECKING

from assistant.bridge import Board
from assistant.display.text import printable
from assistant.errors import IncompleteError, KibitzError, LimitError
from assistant.questions import queries as q
from assistant.questions.answer import Answer
from assistant.questions.answering import ABOUT_THE_CARDS, answerer_of
from assistant.questions.context import Context
from assistant.questions.language.memory import Memory
from assistant.questions.queries import OnBoard, Query, Say, Why
from assistant.questions.request import Request

if TYPE_CHECKING:
    from assistant.questions.prompts import Question


class Conversation(Context):
    """Made by `Engine.conversation`. What cannot be answered raises a `KibitzError`."""

    boards: tuple[Board, ...]
    """Practice deals replace them."""
    memory: Memory = Memory()
    """A front end that makes a conversation for each message carries this from one to the next."""

    async def understand(self, message: str | Question) -> Request:
        """What a message asks. It turns to any board that is pasted in it."""
        text = message if isinstance(message, str) else message.text
        return await asyncio.to_thread(self._understand, text)

    def _understand(self, text: str) -> Request:
        # On first use: a command that makes its own query starts sooner without them.
        from assistant.questions.language.pasted import pasted
        from assistant.questions.language.spelling import LONGEST_QUESTION
        from assistant.questions.language.understanding import understand

        if len(text) > LONGEST_QUESTION:
            raise LimitError(f"A message can have at most {LONGEST_QUESTION:,} characters.")
        boards, text = pasted(text)
        if boards:
            self.turn_to(boards)
            self.memory = replace(self.memory, problem=None, last=None)
        reading = understand(text, self, self.memory)
        self.memory = reading.memory
        if isinstance(reading.outcome, KibitzError):
            raise reading.outcome
        return reading.outcome

    async def answers(self, question: str | Question | Request | Query) -> AsyncGenerator[Answer]:
        """A first answer as soon as there is one, then better ones. The last is `final`.

        A query gets the whole working, while a message must ask for it with "why?".
        """
        asked = question
        if not isinstance(asked, Request | Query):
            asked = await self.understand(asked)
        request = Request(asked) if isinstance(asked, Query) else asked
        is_talk = isinstance(request.query, Say | Why)
        try:
            async with aclosing(self._answers(request)) as answers:
                async for answer in answers:
                    if not is_talk:
                        self.memory = replace(self.memory, answer=answer)
                    yield answer.in_full() if isinstance(asked, Query) else answer
        except IncompleteError:
            is_about_a_board = bool(request.board or self.boards)
            if (last := self.memory.last) and is_about_a_board and not isinstance(asked, Query):
                self.memory = replace(self.memory, last=replace(last, is_waiting=True))
            raise

    async def ask(self, question: str | Question | Request | Query) -> Answer:
        """The final answer."""
        async with aclosing(self.answers(question)) as answers:
            return [answer async for answer in answers][-1]

    async def _answers(self, request: Request) -> AsyncGenerator[Answer]:
        query = request.query
        if isinstance(query, OnBoard):
            self.go_to(query.number)
            query = query.query
        context: Context = self
        if request.board or (request.system and not isinstance(query, q.Show | q.Practice)):
            context = replace(self, system=request.system or self.system)
        if request.board:
            context.turn_to([request.board])
            context.asker = request.asker
        kind = type(query).__name__
        answerer = await asyncio.to_thread(answerer_of, kind)
        async with aclosing(answerer(query, context)) as answers:
            async for answer in answers:
                notes = [*answer.notes, *request.restated]
                if kind in ABOUT_THE_CARDS and not context.board.sound:
                    notes += map(printable, context.board.warnings)
                yield replace(answer, notes=tuple(notes))
