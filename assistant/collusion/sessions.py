"""Telling whole sessions from boards that somebody picked, by the records alone.

Any honest pair looks guilty on its luckiest boards, so only what was played straight through may
move a level. Nothing here sees a card or a score.
"""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

SHORTEST_SESSION = 6
TRAVELLER_TABLES = 3

_SHORTEST_MEAN_RUN = 3.5
_ROUND_LENGTHS = (2, 3, 4, 5)
_IN_FULL_ROUNDS = 0.75
_MOSTLY, _PAST_CHANCE = 0.5, 14
_FREE_HOLES, _HOLES_A_BOARD = 3, 0.02
"""Real records lack about one board in a hundred. Leaving out many more can make a false alarm."""

_Key = TypeVar("_Key", bound=Hashable)


class SessionBoard(NamedTuple):
    """One record of a pair or player, as far as it shows how it was come by."""

    deal: bytes
    number: int
    date: str | None
    """The record's own."""
    event: str
    opponents: Hashable
    """`None` if the record does not say who they were."""
    dealer: int | None
    declared: bool | None
    """Whether their side did; `None` if nobody did."""


class _Stretch(NamedTuple):
    """Boards that were played straight through, but for so many holes."""

    boards: Sequence[SessionBoard]
    holes: int


def whole(appearances: Iterable[SessionBoard], tables: Callable[[bytes], int]) -> set[bytes]:
    """The deals that came in whole sessions. `tables` says at how many a deal was played."""
    boards = set(appearances)
    occasions = _grouped(boards, lambda each: each.date or each.event)
    found = [s for each in occasions for s in _stretches(each, tables, len(occasions) == 1)]
    found += _over_days(boards, _deals(found))
    # Among many picked boards, a few fall in a row by chance.
    if len(_deals(found)) < _MOSTLY * len({board.deal for board in boards}):
        found = [each for each in found if len(each.boards) >= _PAST_CHANCE and not each.holes]
    renumbered = [board for each in found if _is_renumbered(each.boards) for board in each.boards]
    if _is_one_sided(renumbered) or not any(board.opponents for board in renumbered):
        found = [each for each in found if not _is_renumbered(each.boards)]
    deals = _deals(found)
    # Where the bad boards have been weeded out, the sessions that had none are picked too.
    holes = sum(stretch.holes for stretch in found)
    return deals if holes <= _FREE_HOLES + _HOLES_A_BOARD * len(deals) else set()


def _deals(stretches: Iterable[_Stretch]) -> set[bytes]:
    return {board.deal for stretch in stretches for board in stretch.boards}


def _stretches(
    boards: Sequence[SessionBoard], tables: Callable[[bytes], int], only_occasion: bool
) -> Iterator[_Stretch]:
    rest: list[Sequence[SessionBoard]] = []
    for sitting in _grouped(boards, lambda each: each.opponents):
        if match := _straight(sitting, SHORTEST_SESSION):
            yield match
        else:
            rest.append(sitting)
    left = [board for sitting in rest for board in sitting]
    if not left:
        return
    if rounds := _in_rounds(rest, dated=bool(boards[0].date)):
        yield rounds
        return
    # The other tables bear the numbers out, though the opponents change with every board.
    run = _straight(left, 1 if only_occasion and len(left) == len(boards) else SHORTEST_SESSION)
    if run and all(tables(board.deal) >= TRAVELLER_TABLES for board in left):
        yield run


def _over_days(boards: Iterable[SessionBoard], done: Collection[bytes]) -> Iterator[_Stretch]:
    """A match may go on for days, if each number comes once and none is missing."""
    rest = (board for board in boards if board.deal not in done)
    for match in _grouped(rest, lambda each: (each.event, each.opponents)):
        numbers = sorted(board.number for board in match)
        if len(match) >= _PAST_CHANCE and numbers == list(
            range(numbers[0], numbers[0] + len(match))
        ):
            yield _Stretch(match, 0)


def _straight(boards: Sequence[SessionBoard], shortest: int) -> _Stretch | None:
    """If their numbers run on. Undated sessions may lie on top of each other."""
    counts = Counter({board.deal: board.number for board in boards}.values())
    starts = {number: count - counts[number - 1] for number, count in counts.items()}
    runs = sum(count for count in starts.values() if count > 0)
    if counts.total() < shortest or (runs > 1 and counts.total() < _SHORTEST_MEAN_RUN * runs):
        return None
    # A run after a long gap is another session, or follows a set that they sat out.
    holes = sum(
        count
        for number, count in starts.items()
        if count > 0 and any(counts[number - back] for back in range(1, SHORTEST_SESSION + 1))
    )
    near = range(-SHORTEST_SESSION, SHORTEST_SESSION + 1)
    strays = {n for n in counts if runs > 1 and sum(n + step in counts for step in near) < 3}
    return _Stretch([board for board in boards if board.number not in strays], holes)


def _in_rounds(sittings: Sequence[Sequence[SessionBoard]], *, dated: bool) -> _Stretch | None:
    """A movement: a few boards against each of many opponents, such as 4 to 6 and 13 to 15."""
    lengths: Collection[int] = _ROUND_LENGTHS
    if dated:  # one session has one length of round
        lengths = [max(lengths, key=lambda n: (sum(len(_full(s, [n])) for s in sittings), n))]
    full = [_full(sitting, lengths) for sitting in sittings]
    in_full = [board for boards in full for board in boards]
    everything = [board for sitting in sittings for board in sitting]
    if len(in_full) < max(SHORTEST_SESSION, _IN_FULL_ROUNDS * len(everything)):
        return None
    if not dated:  # nothing shows that the odd boards belong to these sessions
        return _Stretch(in_full, 0)
    short = sum(len(boards) < len(sitting) for boards, sitting in zip(full, sittings, strict=True))
    return _Stretch(everything, short)


def _full(sitting: Sequence[SessionBoard], lengths: Collection[int]) -> list[SessionBoard]:
    """The boards whose whole round is there, and no more often than the rest of it."""
    counts = Counter(board.number for board in sitting)

    def is_full(number: int, length: int) -> bool:
        first = number - (number - 1) % length
        return all(counts[first + n] == counts[number] for n in range(length))

    return [board for board in sitting if any(is_full(board.number, n) for n in lengths)]


def _is_renumbered(boards: Sequence[SessionBoard]) -> bool:
    """Whether they are undated and their dealers come in no order, as in a file of saved hands."""
    dealt = [(b.dealer, b.number) for b in boards if b.dealer is not None and not b.date]
    in_step = Counter((dealer - number) % 4 for dealer, number in dealt)
    return len({dealer for dealer, _ in dealt}) > 1 and 4 * max(in_step.values()) < 3 * len(dealt)


def _is_one_sided(boards: Sequence[SessionBoard]) -> bool:
    """Whether they defend, or declare, far more often than anybody does."""
    declared = [board.declared for board in boards if board.declared is not None]
    excess = abs(sum(declared) - len(declared) / 2)
    return excess > 0.05 * len(declared) + 1.15 * math.sqrt(len(declared))


def _grouped(
    boards: Iterable[SessionBoard], key: Callable[[SessionBoard], _Key]
) -> list[list[SessionBoard]]:
    groups: dict[_Key, list[SessionBoard]] = defaultdict(list)
    for board in boards:
        groups[key(board)].append(board)
    return list(groups.values())
