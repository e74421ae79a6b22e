"""Keeping other people's names out of the papers that a player gets."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache

from assistant.bridge import SEATS, Board, Seat
from assistant.bridge.names import fold, player_key
from assistant.club.store import players
from assistant.club.store.connection import ClubFile
from assistant.club.store.players import Subject
from assistant.club.store.redaction import blot, marks_of, reworded
from assistant.human.explanations import nameless_auction

WITHHELD = "(name withheld)"

_WORD = re.compile(r"[^\W_]+")


class Censor:
    """It knows every name in the club, and spares those of one pair or player."""

    def __init__(self, db: ClubFile, subject: Subject) -> None:
        names = players.written_names(db)
        own = [
            names.pop(each) for person in subject.persons for each in players.spellings(db, person)
        ]
        self._spared = {mark for name in own for mark in _marks_of_words(name)}
        self._others = [
            (max(_WORD.findall(fold(n)), key=len, default=""), n) for n in names.values()
        ]
        self.text: Callable[[str], str] = cache(self._censored)

    def board(self, board: Board, seats: tuple[Seat, ...]) -> Board:
        """With only these seats named. People call each other by half a name, so that goes too."""
        others = (board.players[seat] for seat in SEATS if seat not in seats)
        marks = {
            m for each in others if each and player_key(each) for m in _marks_of_words(each.name)
        }
        marks -= self._spared
        seated = tuple(board.players[seat] if seat in seats else None for seat in SEATS)
        return reworded(
            replace(board, players=seated, auction=nameless_auction(board)),
            lambda text: blot(self.text(text), marks, WITHHELD),
        )

    def _censored(self, text: str) -> str:
        folded = fold(text)
        marks = {mark for word, name in self._others if word in folded for mark in marks_of(name)}
        return blot(text, marks - self._spared, WITHHELD) if marks else text


def _marks_of_words(name: str) -> set[bytes]:
    return marks_of(name).union(*(marks_of(word) for word in _WORD.findall(name) if word.isalpha()))
