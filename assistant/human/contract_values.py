"""What contracts are worth to a pair that knows both its hands, by a rule fast enough for imports.

Tricks are a least-squares fit to the solver's, from Work points and trumps.
"""

from __future__ import annotations

from functools import cache
from itertools import product

import numpy as np

from assistant.bridge import STRAINS, Contract, Risk
from assistant.bridge.contract import IMP_STEPS
from assistant.human.board_arrays import PARTNER, SELF, WORK, Ints
from assistant.human.views import CallsHeard
from models.choices import Flags, Float64s

_DOUBT = 1.15  # the fit's error, in tricks
_SHAPE_FOR_THEIR_BID = 0.5  # tricks: opponents who bid on few points have reasons
_MEANS = np.arange(0, 14.01, 0.125)


def tricks(points: Ints, lengths: Ints) -> Float64s:
    """(n, strain), for a side with these Work points and (n, suit) lengths."""
    extra = points[:, None] - 20
    return np.hstack([8.05 + 0.38 * extra + 0.94 * (lengths - 8), 6.05 + 0.51 * extra])


class ContractValues:
    def __init__(self, heard: CallsHeard, hands: Flags) -> None:
        cards = hands[:, SELF].astype(np.int64) + hands[:, PARTNER]
        points, lengths = (cards @ WORK).sum(1), cards.sum(2)
        self._heard, self._rows = heard, np.arange(len(hands))
        self._ours = tricks(points, lengths)
        theirs = tricks(40 - points, 13 - lengths) + _SHAPE_FOR_THEIR_BID
        self._is_theirs = heard.bidder % 2
        either = np.where(self._is_theirs[:, None], theirs, self._ours)
        self.declarers_tricks: Float64s = either[self._rows, heard.strain]
        """In the standing bid."""

    def standing(self, risk: Ints) -> Float64s:
        """Our expected IMPs, if the standing bid is played."""
        heard = self._heard
        vulnerable = heard.vulnerable[self._rows, self._is_theirs].astype(int)
        mean = _nearest(self.declarers_tricks)
        worth = _imps()[vulnerable, risk, heard.strain, heard.level - 1, mean]
        return np.asarray(np.where(self._is_theirs, -worth, worth))

    def bidding_on(self, cheapest: Ints) -> Float64s:
        """(n, strain): our expected IMPs in the best contract at these levels or above."""
        vulnerable = self._heard.vulnerable[:, :1].astype(int)
        worth = _imps()[vulnerable, Risk.UNDOUBLED, np.arange(5), :, _nearest(self._ours)]
        is_legal = np.arange(1, 8) >= np.minimum(cheapest, 7)[..., None]
        return np.asarray(np.where(is_legal, worth, -np.inf).max(2))


def _nearest(means: Float64s) -> Ints:
    return np.asarray(_MEANS.searchsorted(means).clip(0, len(_MEANS) - 1))


@cache
def _imps() -> Float64s:
    """[vulnerable, risk, strain, level − 1, mean tricks]. Two down or more is always doubled."""
    scores = [
        Contract(level, strain, risk if taken > level + 4 else max(risk, Risk.DOUBLED)).score(
            taken, vulnerable=vulnerable
        )
        for vulnerable, risk, strain in product((False, True), Risk, STRAINS)
        for level, taken in product(range(1, 8), range(14))
    ]
    odds = np.exp(-(((np.arange(14)[:, None] - _MEANS) / _DOUBT) ** 2) / 2)
    expected = np.reshape(scores, (2, 3, 5, 7, 14)) @ (odds / odds.sum(0))
    return np.asarray(np.sign(expected) * np.interp(abs(expected), (0, *IMP_STEPS), range(25)))
