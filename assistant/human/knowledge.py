"""The layouts that a player could not rule out."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from functools import partial

import numpy as np

from assistant import dealing
from assistant.bridge import Auction, Deal, Vulnerability
from assistant.dealing.layouts import at_random, layout_of
from assistant.human.hidden_hands import Bidding
from assistant.human.systems import EXPERTS, Systems
from models.human.hands import UNKNOWN, Layouts

_TRIES = 6
_ENOUGH = 0.2  # of the layouts asked for


class Basis(StrEnum):
    """What some layouts fit."""

    AUCTION = "that fit the auction"
    BOTH = "that fit the auction and what you assumed"
    OVERRIDDEN = "in which your assumptions replace what those hands bid"
    ASSUMED = "that fit what you assumed"
    RANDOM = "of the unknown cards"


@dataclass(frozen=True, slots=True)
class PlayerKnowledge:
    """What a player has to go on."""

    seen: Deal
    auction: Auction | None = None
    vulnerability: Vulnerability | None = None
    assumed: dealing.Constraints | None = None
    systems: Systems = EXPERTS

    def layouts(self, count: int, random: np.random.Generator) -> tuple[Layouts, Basis]:
        """About `count` whole layouts. Blocks."""
        assumed = self.assumed
        if not self.auction:
            if assumed:
                return dealing.sample_layouts(assumed, self.seen, count, random), Basis.ASSUMED
            return at_random(layout_of(self.seen), count, random), Basis.RANDOM
        bidding = Bidding(self.auction, self.vulnerability, self.systems)
        complete = partial(bidding.sample, random=random)
        start = np.tile(layout_of(self.seen), (count, 1))
        if not assumed:
            return complete(start), Basis.AUCTION
        free = dealing.sample_layouts(assumed, self.seen, count, random)  # refuses the impossible
        kept = start[:0]
        for tries in range(1, _TRIES + 1):
            drawn = complete(start)
            kept = np.concatenate([kept, drawn[assumed.accepts(drawn)]])
            if len(kept) >= count or len(kept) * _TRIES < tries * _ENOUGH * count:
                break
        if len(kept) >= _ENOUGH * count:
            return kept[:count], Basis.BOTH
        # The field hardly ever bids such hands this way, so believe the user about them.
        fixed = np.isin(free, [*assumed.seats, *self.seen.known])
        return complete(np.where(fixed, free, UNKNOWN).astype(np.int8)), Basis.OVERRIDDEN
