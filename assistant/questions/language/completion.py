"""Whole questions to offer while one is being typed."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from assistant.bridge import SEATS, Board, Side
from assistant.display.text import printable
from assistant.questions.language import vocabulary
from assistant.questions.language.grammar import LONGEST_QUESTION, Question
from assistant.questions.language.rules import EXAMPLES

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
    starts = [f" {word}" for word in vocabulary.tidy(typed[:LONGEST_QUESTION]).split()]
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
