"""Plain words to a typed query. A question must match a rule whole: nothing is guessed."""

from __future__ import annotations

import difflib
import re
from dataclasses import dataclass, replace
from functools import cached_property

from assistant.errors import NotUnderstoodError, UnreadableError
from assistant.questions.language import vocabulary as words
from assistant.questions.language.queries import BoardsOf, OnBoard, Query, Score
from assistant.questions.language.rules import EXAMPLES, RULES

LONGEST_QUESTION = 500
_ON_BOARD = re.compile(
    r"(?P<before>.+) (on|for|of|in) board (?P<last>\d{1,6})"
    r"|(on )?board (?P<first>\d{1,6})[,:]? (?P<after>.+)"
)
_FILLER = re.compile("an?|the|is|was|of|for|in|at|by|to|do|does|did|i|we|what|how|should|have")


@dataclass(frozen=True)
class Question:
    """Some typed words, which are parsed once however often they are looked at."""

    text: str

    @cached_property
    def query(self) -> Query | None:
        """`None` if the words are not understood."""
        if len(self.text) > LONGEST_QUESTION:
            return None
        tidy = words.tidy(self.text)
        if query := _match(tidy):
            return query
        if (on := _ON_BOARD.fullmatch(tidy)) and (query := _match(on["before"] or on["after"])):
            return OnBoard(on["last"] or on["first"], query)
        return None

    @property
    def may_name_a_player(self) -> bool:
        """Text that is not understood could hold anything."""
        query = self.query.query if isinstance(self.query, OnBoard) else self.query
        return query is None or isinstance(query, BoardsOf)


def parse(question: str | Question) -> Query:
    """Raises `NotUnderstoodError`, with the nearest questions that would be understood."""
    question = Question(question) if isinstance(question, str) else question
    if not question.query:
        raise NotUnderstoodError(_nearest(words.tidy(question.text[: LONGEST_QUESTION + 1])))
    return question.query


def read_score(result: str, vulnerable: bool | None = None) -> Score:
    """The query for a result that was typed alone, such as "4S+1"."""
    query = Question(f"score {result}").query
    if not (isinstance(query, Score) and query.contract):
        raise UnreadableError("Write a result such as 4S+1, 2H= or 3NTX down 2.")
    return query if vulnerable is None else replace(query, vulnerable=vulnerable)


def _match(text: str) -> Query | None:
    return next(filter(None, (rule.match(text) for rule in RULES)), None)


def _nearest(text: str) -> tuple[str, ...]:
    asked = _telling_words(text)[:20]

    def likeness(example: str) -> tuple[float, float]:
        known = _telling_words(example.lower())
        shared = sum(bool(difflib.get_close_matches(word, asked, 1, 0.75)) for word in known)
        return shared**2 / len(known), difflib.SequenceMatcher(None, text, example.lower()).ratio()

    return tuple(sorted(EXAMPLES, key=likeness, reverse=True)[:3])


def _telling_words(text: str) -> list[str]:
    return [word for word in re.findall(r"\w+", text) if not _FILLER.fullmatch(word)]
