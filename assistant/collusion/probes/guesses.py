"""Declarer's guesses: is a finesse taken just when it wins?

This covers two-way guesses too: a declarer who can see the queen goes the way that finds it.
"""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from assistant.collusion.probes.probe import Probe, between_two, first_over_second
from assistant.collusion.reports import Detector
from assistant.human.board_arrays import LHO, NONE, RHO, SELF, BoardArrays, DecisionPoints, Ints
from assistant.human.calls_heard import one_of
from assistant.human.cards_seen import CardsSeen
from models.choices import Flags, Reals, Views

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

    def moments(self, tables: BoardArrays) -> DecisionPoints:
        """Declarer is third to play, and has a finesse to take or refuse."""
        places = np.arange(6, 4 * _LAST_TRICK, 4)
        players = tables.played_by[:, places]
        is_ours = (players != NONE) & ((players - tables.declarer[:, None]) % 2 == 0)
        table, trick = np.nonzero(is_ours)
        thirds = DecisionPoints(table, tables.declarer[table], places[trick])
        honours = _honours(tables, thirds)
        # Only the first time against each honour: the second time is no guess.
        _, firsts = np.unique(np.column_stack([table, honours]), axis=0, return_index=True)
        guesses = thirds[np.sort(firsts[honours[firsts] != NONE])]
        earlier = np.arange(len(guesses)) - guesses.table.searchsorted(guesses.table)
        return guesses[earlier < _GUESSES]

    def look(self, tables: BoardArrays, moments: DecisionPoints) -> tuple[Views, Ints]:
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

    def chosen(self, tables: BoardArrays, moments: DecisionPoints) -> Ints:
        return np.where(tables.play[moments.table, moments.place] > _honours(tables, moments), 4, 5)

    def support(self, tables: BoardArrays, moments: DecisionPoints, hands: Flags) -> Reals:
        cards = hands.reshape(-1, 4, 52)
        rows, second = np.arange(len(moments)), _second_hand(tables, moments)
        is_onside = cards[rows, second, _honours(tables, moments)]
        return first_over_second(np.where(is_onside, _WORTH, -_WORTH))


def _second_hand(tables: BoardArrays, moments: DecisionPoints) -> Ints:
    return np.where(tables.played_by[moments.table, moments.place] == moments.seat, RHO, LHO)


def _honours(tables: BoardArrays, moments: DecisionPoints) -> Ints:
    """The missing honour that third hand may either overtop or finesse against, or `NONE`."""
    rows = np.arange(len(moments))
    led, second = (tables.play[moments.table, moments.place - back] for back in (2, 1))
    third_hands = replace(moments, seat=tables.played_by[moments.table, moments.place])
    suit = led.astype(np.int64) // 13
    # From here on, cards are ranks in the suit led, and a lower number is a higher card.
    left = tables.hands(third_hands)[rows, :, suit] & ~tables.gone(moments)[rows, None, suit]
    third, missing = left[:, SELF], left[:, LHO] | left[:, RHO]
    found = np.full(len(moments), NONE)
    for honour in (_JACK, _QUEEN, _KING):
        can_choose = third[:, :honour].any(1) & third[:, honour:].any(1)
        # The card that would win if the honour were onside: third hand's, or the one led.
        finesse = np.minimum(led % 13, _highest_below(third, honour))
        rival = np.minimum(second % 13, _highest_below(missing, honour))
        is_guess = missing[:, honour] & can_choose & (honour < finesse) & (finesse < rival)
        found[is_guess] = honour
    return np.where((found != NONE) & (second // 13 == suit), 13 * suit + found, NONE)


def _highest_below(holdings: Flags, rank: int) -> Ints:
    """13 for a holding with no such card."""
    ranks = np.arange(rank + 1, 13)
    return np.asarray(np.where(holdings[:, rank + 1 :], ranks, 13).min(1))
