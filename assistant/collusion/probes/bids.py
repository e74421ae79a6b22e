"""Contract bids: does a call head for the contract that the two hands warrant?

Which bid ends the auction depends on partner's later pass, and so on partner's cards. So the screen
takes the turns that might settle the contract, whatever came of them.
"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from assistant.bridge import PASS, STRAINS, Auction, Risk
from assistant.collusion.probes.probe import Probe
from assistant.collusion.reports import Detector
from assistant.human.board_arrays import LHO, PARTNER, RHO, BoardArrays, DecisionPoints, Ints
from assistant.human.calls_heard import FIRST_BID, CallsHeard, level_of, strain_of
from assistant.human.prospects import Prospects
from models.choices import Flags, Reals, Views

OPTIONS = (*map(str, STRAINS), "Pass", "X")

_TURNS = 3
_IMPS_A_POINT = 2
_FIRST_OF_STRAIN = FIRST_BID + np.array([3, 2, 1, 0, 4])


class ContractBid(Probe):
    name = "contract-bids"
    detector = Detector.BID
    in_auction = True
    stake = 1 / _TURNS
    kinds = 3
    counted = 5
    actions = (*(f"bid {strain.name.lower()}" for strain in STRAINS), "passed", "doubled")
    truths = (
        *(
            f"On points and fit, the two hands belonged in {strain.name.lower()}"
            for strain in STRAINS
        ),
        "On points and fit, the two hands did best to pass",
        "On points and fit, the two hands did best to double",
    )

    def moments(self, tables: BoardArrays) -> DecisionPoints:
        return tables.calls_at(_turns)

    def look(self, tables: BoardArrays, moments: DecisionPoints) -> tuple[Views, Ints]:
        heard = CallsHeard(tables, moments, whole=False)
        may_double = (heard.bid >= FIRST_BID) & (heard.risk == 1 - heard.bidder % 2)
        allowed = np.column_stack([_cheapest(heard) <= 7, np.ones_like(may_double), may_double])
        kind = 2 * heard.has_acted(PARTNER) + heard.has_acted(LHO, RHO) - 1
        return Views(*heard.features_for_a_call(), allowed), kind

    def chosen(self, tables: BoardArrays, moments: DecisionPoints) -> Ints:
        calls = tables.calls[moments.table, moments.place].astype(np.int64)
        return np.where(calls >= FIRST_BID, strain_of(calls), len(STRAINS) + (calls != PASS))

    def support(self, tables: BoardArrays, moments: DecisionPoints, hands: Flags) -> Reals:
        heard = CallsHeard(tables, moments, whole=False)
        prospects, doubled = Prospects(heard, hands), np.minimum(heard.risk + 1, Risk.REDOUBLED)
        stopping = (prospects.standing(risk) for risk in (heard.risk, doubled))
        imps: Reals = np.column_stack([prospects.bidding_on(_cheapest(heard)), *stopping])
        return imps / _IMPS_A_POINT

    def sequel(self, tables: BoardArrays, moments: DecisionPoints) -> Flags:
        return tables.declares(moments)


def _turns(auction: Auction) -> Iterator[int]:
    """Each player's first few after the opening bid, while the player's side may still compete."""
    alerted = {alert.index for alert in auction.alerts if alert.alerted}
    taken, has_acted, has_alerted = [0] * 4, [False] * 2, [False] * 4
    for place, call in enumerate(auction.calls):
        seat = place % 4
        is_live = has_acted[place % 2] or (any(has_acted) and not taken[seat])
        # An alerted call means something to this pair that it does not to the field.
        if is_live and taken[seat] < _TURNS and not has_alerted[seat - 2]:
            taken[seat] += 1
            yield place
        has_acted[place % 2] |= call != PASS
        has_alerted[seat] |= place in alerted


def _cheapest(heard: CallsHeard) -> Ints:
    """(n, strain): the lowest level at which each may be bid."""
    return np.maximum(1, level_of(heard.bid[:, None] - _FIRST_OF_STRAIN + FIRST_BID) + 1)
