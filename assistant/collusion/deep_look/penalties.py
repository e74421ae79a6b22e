"""Yan's test of a penalty double: nh < nb ≤ nc."""

from __future__ import annotations

from assistant.bridge import DOUBLE
from assistant.collusion.deep_look import luck, wording
from assistant.collusion.deep_look.bids import ended_by
from assistant.collusion.deep_look.results import Look, TrickCount
from assistant.collusion.deep_look.viewpoint import Viewpoint
from assistant.collusion.reports import Detector
from models.hidden_hands import Layouts
from models.tricks.distribution import median_tricks
from models.tricks.net import load_trick_net


def penalty_double(view: Viewpoint) -> Look:
    """Blocks. A count is the most tricks that the defence is likelier than not to take."""
    ending = ended_by(view.auction, DOUBLE)
    contract, declarer = ending.contract, ending.declarer
    assert contract
    assert declarer

    def count(layouts: Layouts) -> int:
        chances = load_trick_net().tables(layouts.reshape(-1, 4, 13))[:, contract.strain, declarer]
        return 13 - int(median_tricks(chances.mean(axis=0)))

    honest, collusive = count(view.honest_layouts()), count(view.collusive_layouts())
    tricks, chance = TrickCount(honest, 8 - contract.level, collusive), 0.0
    if honest < tricks.needed:
        chance = luck.chance_of(count(layouts) >= tricks.needed for layouts in view.lucky_layouts())
    signal = honest < tricks.needed <= collusive
    reason = wording.double(view.seat, max(view.auction.calls).symbol, tricks, signal, chance)
    call, told = len(view.auction.calls), view.inferences()
    return Look(Detector.DOUBLE, view.seat, call, "X", signal, chance, reason, told, (), tricks)
