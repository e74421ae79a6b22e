"""The play up to some moment, as a player saw it and as the nets are shown it."""

from __future__ import annotations

import numpy as np

from assistant.human.board_arrays import SELF, WORK, BoardArrays, DecisionPoints
from assistant.human.calls_heard import CallsHeard, more_than, one_of
from models.choices import Flags

_TOP_CARDS = 5


class CardsSeen:
    """After the opening lead. Seats count from the player, who is declarer for dummy's cards."""

    def __init__(self, tables: BoardArrays, moments: DecisionPoints) -> None:
        count, hands = len(moments), tables.hands(moments)
        self.heard = CallsHeard(tables, moments, whole=True)
        self._trick = moments.place // 4
        self._dummy_seat = (tables.declarer[moments.table] + 2 - moments.seat) % 4
        self._gone = tables.gone(moments)
        self._dealt = hands[:, SELF], hands[np.arange(count), self._dummy_seat]
        self.own, self.dummy = (cards & ~self._gone for cards in self._dealt)
        self._played = (hands & self._gone[:, None]).transpose(0, 2, 1, 3)

        row, place = np.nonzero(np.arange(52) < moments.place[:, None])
        table = moments.table[row]
        card, led = tables.play[table, place], tables.play[table, place // 4 * 4] // 13
        seat, suit = (tables.played_by[table, place] - moments.seat[row]) % 4, card // 13
        # Each of these is (n, suit, seat).
        self.led, self.discarded, self._void, self._petered = np.zeros((4, count, 4, 4), bool)
        for flags, when, where in (
            (self.led, place % 4 == 0, suit),
            (self.discarded, suit != led, suit),
            (self._void, suit != led, led),
        ):
            flags[row[when], where[when], seat[when]] = True
        _, first = np.unique(16 * row + 4 * suit + seat, return_index=True)
        holding = row[first], suit[first], seat[first]
        lower = self._played[holding] & (np.arange(13) > card[first, None] % 13)
        self._petered[holding] = lower.any(1)

    def features(self) -> tuple[Flags, Flags]:
        """The context, and the suits."""
        context, suits = self.heard.features(self._dealt[0])
        unseen = ~(self.own | self.dummy | self._gone)
        in_order = self._gone.argsort(axis=2, kind="stable")[..., :_TOP_CARDS]
        counts = self._played.sum(3)
        more_context = [
            one_of(self._dummy_seat, 4),
            more_than(self._trick, 12),
            more_than((unseen @ WORK).sum(1), 24),
            more_than((self._played @ WORK).sum(1), 12).reshape(-1, 4 * 12),
        ]
        more_suits = [
            self.dummy,
            more_than(self.dummy.sum(2), 6),
            more_than(self.own.sum(2), 5),
            unseen,
            more_than(unseen.sum(2), 8),
            *(np.take_along_axis(cards, in_order, 2) for cards in (self.own, self.dummy, unseen)),
            self._played.reshape(-1, 4, 4 * 13),
            more_than(counts, 3).reshape(-1, 4, 4 * 3),
            self.led,
            self.discarded,
            self._void,
            self._petered,
        ]
        return np.hstack([context, *more_context]), np.concatenate([suits, *more_suits], axis=2)
