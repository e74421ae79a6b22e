"""The chance that an honest player gives a signal."""

from __future__ import annotations

from collections.abc import Iterable
from statistics import fmean

from assistant.collusion.bets import with_odds_times

PARTNERSHIP = 1.5
"""Partners know their own auctions better than the net does, so real ones suit an odd choice at
this many times the odds of dealt ones. `kibitz-lab check-deep-look` measures it."""


def chance_of(signals: Iterable[bool]) -> float:
    """From whether each of the other partners would have given one."""
    return with_odds_times(fmean(signals), PARTNERSHIP)
