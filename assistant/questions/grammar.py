"""Plain words to a typed query, and whole questions to offer while one is being typed."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice

from assistant.bridge import SEATS, Board, Side
from assistant.display.text import printable
from assistant.errors import NotUnderstoodError, UnreadableError
from assistant.questions.queries import BoardsOf, OnBoard, Query, Score
from assistant.questions.rules import EXAMPLES, RULES
from assistant.questions.slots import tidy

LONGEST_QUESTION = 500
_ON_BOARD = re.compile(
    r"(?P<before>.+) (on|for|of|in) board (?P<last>\d{1,6})"
    r"|(on )?board (?P<first>\d{1,6})[,:]? (?P<after>.+)"
)
_FILLER = re.compile("an?|the|is|was|of|for|in|at|by|to|do|does|did|i|we|what|how|should|have")


@dataclass(frozen=True)
class Question:
    """Some typed words, which are parsed once however often they are looked at.

    A question must match a rule whole: nothing is guessed.
    """

    text: str

    @cached_property
    def query(self) -> Query | None:
        """`None` if the words are not understood."""
        if len(self.text) > LONGEST_QUESTION:
            return None
        plain = tidy(self.text)
        if query := _match(plain):
            return query
        if (on := _ON_BOARD.fullmatch(plain)) and (query := _match(on["before"] or on["after"])):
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
        raise NotUnderstoodError(_nearest(tidy(question.text[: LONGEST_QUESTION + 1])))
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


_STRAINS = ("spades", "hearts", "diamonds", "clubs", "notrump")
_GAMES = ("3NT", "4S", "4H", "5D", "5C")


def completions(
    typed: str, board: Board | None = None, names: Iterable[str] = (), most: int = 6
) -> list[str]:
    """Questions that have a word starting with each word typed. Those about this board come first.

    `names` are the players who can be asked about.
    """
    examples = (example for example in EXAMPLES if not Question(example).may_name_a_player)
    known = dict.fromkeys([*(_about(board) if board else ()), *examples, *_variations()])
    found = sorted(matching(typed, known), key=lambda each: not each.startswith(typed.lower()))
    # A name is offered only for some of its letters, or for the words that lead to it.
    people = (f"boards of {printable(name)}" for name in names) if len(typed) > 2 else ()
    return list(islice(chain(found, matching(typed, people)), most))


def matching(typed: str, questions: Iterable[str]) -> Iterator[str]:
    starts = [f" {word}" for word in tidy(typed[:LONGEST_QUESTION]).split()]
    return (each for each in questions if all(s in f" {each.lower()}" for s in starts))


def _about(board: Board) -> Iterator[str]:
    complete = board.deal.is_complete
    if complete and len(board.play) > 1:
        yield "what went wrong"
    if board.auction and board.declarer and board.deal[board.declarer.lho]:
        yield f"what should {board.declarer.lho.label.lower()} lead"
    if board.contract and board.declarer:
        yield f"can {board.declarer.label.lower()} make {board.contract}"
    for side in Side:
        if all(board.deal[seat] for seat in side.seats):
            yield f"best contract for {side}"
    if board.auction:
        yield "what does the auction show"
    if complete:
        yield from ("par", "is there a slam")


def _variations() -> Iterator[str]:
    seats = [seat.label.lower() for seat in SEATS]
    yield from (f"tricks in {strain}" for strain in _STRAINS)
    yield from (f"best lead against {game}" for game in _GAMES)
    for who in (*seats, *Side):
        yield from (f"can {who} make {game}" for game in (*_GAMES, "game"))
        yield f"points for {who}"
    for seat in seats:
        yield from (f"what should {seat} lead", f"what does {seat} know")
        yield f"where did {seat} go wrong"
