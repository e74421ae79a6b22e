"""What a conversation keeps from one message to the next."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from assistant import advice

if TYPE_CHECKING:
    from assistant.bridge import Auction, Call, Seat, Side
    from assistant.human.systems import System
    from assistant.questions.answer import Answer
    from assistant.questions.language.message import Message
    from assistant.questions.language.problems import Problem
    from assistant.questions.queries import Query


@dataclass(frozen=True, slots=True)
class Asked:
    kind: str
    message: Message
    gist: object = None
    """What it came to. A follow-up that comes to the same was not understood."""
    is_waiting: bool = False
    """Whether Kibitz asked for something that it lacked."""
    query: Query | None = None
    auction: Auction | None = None
    """The calls that came with a typed hand."""


@dataclass(frozen=True, slots=True)
class Memory:
    """It holds what one person typed, so it is never stored, nor shared with another."""

    seat: Seat | Side | None = None
    """Where the asker sat, if they have said."""
    system: System | None = None
    at_matchpoints: bool | None = None
    problem: Problem | None = None
    """The hands that they typed last."""
    last: Asked | None = None
    answer: Answer | None = None

    @property
    def advised(self) -> Call | None:
        """The call that the last answer chose."""
        result = self.answer.result if self.answer else None
        return result.call if isinstance(result, advice.CallAdvice) else None

    @property
    def is_waiting(self) -> bool:
        """If so, a hand that is typed next is the reply, and no new board."""
        return bool(self.last and self.last.is_waiting)
