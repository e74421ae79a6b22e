"""Could leads be screened where the record has a contract but no auction?

An honest lead then leans towards partner for a lawful reason that the screen cannot see: partner
bid the suit. Centring on the field removes that on average, but not for a pair who bid more.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from assistant.bridge import CALLS, PASS, Auction, Call
from assistant.collusion.probes.leads import OpeningLead
from assistant.collusion.reports import Detector
from assistant.collusion.scores import turns
from assistant.collusion.screen import TrainedProbe
from assistant.human.board_arrays import PARTNER, BoardArrays, DecisionPoints, Ints
from assistant.human.views import CallsHeard
from lab.screen.careers import NIGHT, Rates, careers, nights
from lab.screen.trials import LONG_CAREER
from models.choices import Views

_SHARES = (0.6, 0.8)


class BareLead(OpeningLead):
    """Sees the auction as if declarer had opened the final contract."""

    name = "bare-leads"

    def look(self, tables: BoardArrays, moments: DecisionPoints) -> tuple[Views, Ints]:
        return super().look(replace(tables, auctions=list(map(_bare, tables.auctions))), moments)


def _bare(auction: Auction) -> Auction:
    assert auction.contract
    assert auction.declarer
    bid = Call.parse(f"{auction.contract.level}{auction.contract.strain}")
    return Auction(auction.declarer, (bid, *CALLS[1 : 1 + auction.contract.risk], *[PASS] * 3))


def false_alarms(
    trained: TrainedProbe, batches: Sequence[BoardArrays], pairs: int, random: np.random.Generator
) -> Iterator[tuple[float, Rates]]:
    """For honest pairs whose partner had called on this share of leads: the field's, then more."""
    rows = np.concatenate([turns([trained.bets(tables)])[1] for tables in batches])
    heard = np.concatenate(
        [
            CallsHeard(t, trained.probe.decision_points(t), whole=True).has_acted(PARTNER)
            for t in batches
        ]
    )
    for share in (float(heard.mean()), *_SHARES):
        odds = np.where(heard, share / heard.sum(), (1 - share) / (~heard).sum())
        leads = rows[random.choice(len(rows), len(rows), p=odds)].astype(np.int64)
        sides = np.concatenate([leads, 0 * leads])  # a pair declares half the time
        scores = dict.fromkeys(Detector, 0 * sides) | {Detector.LEAD: sides}
        pool = nights(scores, 10 * pairs, random)
        drawn = random.integers(10 * pairs, size=(pairs, LONG_CAREER // NIGHT))
        yield share, Rates.of(careers(pool, drawn)[:, -1])
