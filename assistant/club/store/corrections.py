"""Which of several copies stands for a record.

Where two contradict each other, the later is a correction. Otherwise the fuller stands, whichever
came first.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from assistant.bridge import Board
from assistant.bridge.names import own_number
from assistant.club.store.entries import fullness, result_of
from assistant.formats import jsonl

_Facts: TypeAlias = Iterator[tuple[Hashable, object]]


class Record(NamedTuple):
    copies: list[int]
    winner: int
    overruled: set[int]
    """The copies that a later one corrects."""
    date: str | None
    event: str | None


def elect(boards: Mapping[int, Board]) -> list[Record]:
    """`boards` are by copy, and have one deal and the same names in the same seats."""
    return [_record(copies, boards) for copies in _plays(boards)]


def _plays(boards: Mapping[int, Board]) -> list[list[int]]:
    """The copies of each time that they played the deal, the latest first.

    Another auction is another time, unless it is for the same board on the same day.
    """
    plays: list[set[Hashable]] = []
    signs = {copy: _signs(board) for copy, board in boards.items()}
    for own in map(set, set(signs.values())):
        plays = [p for p in plays if p.isdisjoint(own)] + [
            own.union(*(p for p in plays if p & own))
        ]
    latest_first = sorted(boards, reverse=True)
    return [[copy for copy in latest_first if signs[copy] <= play] for play in plays]


def _signs(board: Board) -> frozenset[Hashable]:
    calls = board.auction.calls if board.auction else ()
    return frozenset([calls, (board.date, board.number)] if board.date else [calls])


def _record(copies: list[int], boards: Mapping[int, Board]) -> Record:
    trusted = [copy for copy in copies if boards[copy].sound] or copies
    agreed = _agreeing(trusted, boards, _happenings)
    most = max(fullness(boards[copy]) for copy in agreed)
    fullest = [copy for copy in agreed if fullness(boards[copy]) == most]
    # A tie goes by content and not by arrival, so that the order of imports does not matter.
    winner = max(_agreeing(fullest, boards, _wording), key=lambda copy: jsonl.encode(boards[copy]))
    date = next(filter(None, (boards[copy].date for copy in trusted + copies)), None)
    event = next(filter(None, (boards[copy].event for copy in trusted + copies)), None)
    redated = {copy for copy in trusted if boards[copy].date not in (None, date)}
    overruled = set(trusted).difference(agreed) | redated
    return Record(copies, winner, overruled, date.isoformat() if date else None, event)


def _agreeing(
    copies: Sequence[int], boards: Mapping[int, Board], facts_of: Callable[[Board], _Facts]
) -> list[int]:
    """Those that contradict none that was kept before them."""
    known: dict[Hashable, object] = {}
    kept = []
    for copy in copies:
        facts = {name: value for name, value in facts_of(boards[copy]) if value not in (None, "")}
        if all(known.get(name, value) == value for name, value in facts.items()):
            known |= facts
            kept.append(copy)
    return kept


def _happenings(board: Board) -> _Facts:
    yield "result", result_of(board)
    yield "contract", board.contract
    yield "declarer", board.declarer
    yield "vulnerability", board.vulnerability
    yield "dealer", board.dealer
    calls = board.auction.calls if board.auction else ()
    yield from ((("call", place), call) for place, call in enumerate(calls))
    yield from ((("card", place), card) for place, card in enumerate(board.play))
    for seat, player in enumerate(board.players):
        yield ("id", seat), player and own_number(player)


def _wording(board: Board) -> _Facts:
    yield "number", board.number
    yield "scoring", board.scoring
    yield "room", board.room
    yield from ((("system", side), system) for side, system in enumerate(board.conventions))
    alerts = board.auction.alerts if board.auction else ()
    yield from ((("alert", alert.index), alert.explanation) for alert in alerts)
