"""Declarer's guesses: is a finesse taken just when it wins?

This covers two-way guesses too: a declarer who can see the queen goes the way that finds it.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

import numpy as np

from assistant.collusion.probes.calls_heard import one_of
from assistant.collusion.probes.cards_seen import CardsSeen
from assistant.collusion.probes.probe import Probe, between_two, first_over_second
from assistant.collusion.probes.tables import LHO, NONE, RHO, Ints, Moments, Tables
from assistant.collusion.reports import Detector
from models.choices import Doubles, Flags, Views

_GUESSES = 2
_LAST_TRICK = 8  # later, a good declarer has counted the hand, and knows more than the net
_KING, _QUEEN, _JACK = 1, 2, 3
_WORTH = 4.0  # points, for being right


class Finesse(Probe):
    name = "finesses"
    detector = Detector.SIGHT
    in_auction = False
    stake = 1 / _GUESSES
    kinds = 3
    counted = 6
    actions = ("",) * 4 + ("played below a missing honour", "played above a missing honour")
    truths = ("",) * 4 + ("The honour was onside", "The honour was offside")

    def moments(self, tables: Tables) -> Moments:
        return Moments.of(
            (table, int(tables.declarer[table]), place)
            for table in range(len(tables))
            for place in islice(_guesses(tables, table), _GUESSES)
        )

    def look(self, tables: Tables, moments: Moments) -> tuple[Views, Ints]:
        context, suits = CardsSeen(tables, moments).features()
        honour, second = _honours(tables, moments), _second_hand(tables, moments)
        trick = tables.play[moments.table[:, None], moments.place[:, None] - np.array([2, 1])]
        facts = [one_of(honour % 13, 4), one_of(trick % 13, 13).reshape(-1, 26), one_of(second, 4)]
        in_suit = one_of(honour // 13, 4)[..., None] & np.hstack(facts)[:, None]
        views = Views(
            np.hstack([context, *facts]),
            np.concatenate([suits, in_suit], axis=2),
            between_two(len(moments)),
        )
        return views, honour % 13 - _KING

    def chosen(self, tables: Tables, moments: Moments) -> Ints:
        return np.where(tables.play[moments.table, moments.place] > _honours(tables, moments), 4, 5)

    def support(self, tables: Tables, moments: Moments, hands: Flags) -> Doubles:
        cards = hands.reshape(-1, 4, 52)
        rows, second = np.arange(len(moments)), _second_hand(tables, moments)
        is_onside = cards[rows, second, _honours(tables, moments)]
        return first_over_second(np.where(is_onside, _WORTH, -_WORTH))


def _second_hand(tables: Tables, moments: Moments) -> Ints:
    return np.where(tables.played_by[moments.table, moments.place] == moments.seat, RHO, LHO)


def _honours(tables: Tables, moments: Moments) -> Ints:
    found = [
        _honour(tables.masks[table].tolist(), tables.play[table, :place].tolist())
        for table, place in zip(moments.table.tolist(), moments.place.tolist(), strict=True)
    ]
    return np.array(found, np.int64)


def _guesses(tables: Tables, table: int) -> Iterator[int]:
    """The places at which declarer, third to play, has a finesse to take or refuse."""
    masks, play = tables.masks[table].tolist(), tables.play[table].tolist()
    ours = sum(masks[tables.declarer[table] % 2 :: 2])
    met = {NONE}
    for place in range(6, 4 * _LAST_TRICK, 4):
        if play[place] == NONE:
            return
        # Only the first time against each honour: the second time is no guess.
        if ours >> play[place - 2] & 1 and (honour := _honour(masks, play[:place])) not in met:
            met.add(honour)
            yield place


def _honour(masks: list[int], played: list[int]) -> int:
    """The missing honour that third hand may either overtop or finesse against, or `NONE`."""
    *_, led, second = played
    suit = led // 13
    if second // 13 != suit:
        return NONE
    leader = next(seat for seat, mask in enumerate(masks) if mask >> led & 1)
    left = ((1 << 13) - 1 << 13 * suit) & ~sum(1 << card for card in played)
    third, missing = masks[leader - 2] & left, (masks[leader - 1] | masks[leader - 3]) & left
    for honour in (13 * suit + rank for rank in (_KING, _QUEEN, _JACK)):
        above = (1 << honour) - 1
        if not (missing >> honour & 1 and third & above and third & ~above):
            continue
        # The card that would win if the honour were onside: third hand's, or the one led.
        finesse = min(led, _highest(third & ~above))
        if honour < finesse < _highest(missing & ~above & ~(1 << honour) | 1 << second):
            return honour if second > honour else NONE
    return NONE


def _highest(cards: int) -> int:
    return (cards & -cards).bit_length() - 1
