"""How the trick net's lessons change in the course of its training."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import astuple, dataclass

import numpy as np


@dataclass(frozen=True)
class Stage:
    progress: float
    """From 0 at the first batch to 1 after the last."""
    pace: float
    """The fraction of the full learning rate."""
    endings: float
    """The share of a batch that is endings."""
    extra_notrump: float
    """The share kept for whole deals in notrump, beyond their one in five of the rest."""
    cards_kept: float
    """How many of each suit's top cards are not shuffled."""
    lead_weight: float
    """Of the loss on leads, against the loss on tricks."""


# The first half learns card play from endings and their leads, which are cheap to solve. The
# second turns to whole deals, and to notrump, which is the hardest strain.
SCHEDULE = (
    Stage(0.00, pace=1.000, endings=0.700, extra_notrump=0.00, cards_kept=6.00, lead_weight=3.0),
    Stage(0.22, pace=1.000, endings=0.595, extra_notrump=0.00, cards_kept=7.20, lead_weight=3.0),
    Stage(0.50, pace=0.455, endings=0.461, extra_notrump=0.00, cards_kept=8.73, lead_weight=3.0),
    Stage(0.52, pace=0.400, endings=0.350, extra_notrump=0.12, cards_kept=8.73, lead_weight=1.5),
    Stage(1.00, pace=0.000, endings=0.300, extra_notrump=0.12, cards_kept=9.00, lead_weight=1.5),
)


def stage_at(progress: float, schedule: Sequence[Stage]) -> Stage:
    """Each setting moves in a straight line from one stage to the next."""
    settings = list(zip(*map(astuple, schedule), strict=True))
    return Stage(*(float(np.interp(progress, settings[0], values)) for values in settings))
