"""Plain words to a typed query. A question must match a rule whole: nothing is guessed."""

from __future__ import annotations

import difflib
import re

from assistant.errors import NotUnderstoodError
from assistant.questions.language import vocabulary as words
from assistant.questions.language.queries import OnBoard, Query
from assistant.questions.language.rules import EXAMPLES, RULES

LONGEST_QUESTION = 500
_ON_BOARD = re.compile(
    r"(?P<before>.+) (on|for|of|in) board (?P<last>\d{1,6})"
    r"|(on )?board (?P<first>\d{1,6})[,:]? (?P<after>.+)"
)
_FILLER = re.compile("an?|the|is|was|of|for|in|at|by|to|do|does|did|i|we|what|how|should|have")


def parse(text: str) -> Query:
    """Raises `NotUnderstoodError`, with the nearest questions that would be understood."""
    tidy = words.tidy(text[: LONGEST_QUESTION + 1])
    if len(text) <= LONGEST_QUESTION:
        if query := _match(tidy):
            return query
        if (on := _ON_BOARD.fullmatch(tidy)) and (query := _match(on["before"] or on["after"])):
            return OnBoard(on["last"] or on["first"], query)
    raise NotUnderstoodError(_nearest(tidy))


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
