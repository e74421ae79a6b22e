"""The screen: scores every imported board with the nets alone."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from assistant.bridge import SUITS, Auction, Board, Hand, Seat, Suit, Vulnerability
from assistant.collusion.eligibility import OpeningLead, opening_lead
from assistant.collusion.lead_bets import Field, score_leads
from assistant.collusion.lead_view import ARCHITECTURE, Leads
from assistant.collusion.reports import Decision, Detector
from models.leads import Expectations, expect
from models.weights import SHIPPED, Floats, load_weights, save_weights

SHIPPED_SCREEN = SHIPPED / "opening-leads.npz"


@dataclass(frozen=True, slots=True)
class Score:
    seat: Seat
    detector: Detector
    terms: NDArray[np.int32]


@dataclass(frozen=True)
class Screen:
    """One net for each fold of deals, trained on the other folds.

    No board is ever scored by a net that saw its deal, even a board of the training archive.
    """

    nets: list[Mapping[str, Any]]
    field: Field
    model: str
    """Stamps stored scores, so that new weights cause a rescoring."""

    @staticmethod
    @cache
    def load(path: Path = SHIPPED_SCREEN) -> Screen:
        weights = load_weights(path, ARCHITECTURE)
        nets: list[Mapping[str, Any]] = [
            {name: stack[fold].astype(np.float64) for name, stack in weights.arrays.items()}
            for fold in range(weights.card["folds"])
        ]
        field = Field(**{name: np.array(values) for name, values in weights.card["field"].items()})
        return Screen(nets, field, weights.digest)

    def expect(self, leads: Leads) -> Expectations:
        return expect(self.nets, leads.views, leads.deal_hash % len(self.nets))

    def field_leads(
        self, hand: Hand, auction: Auction, vulnerability: Vulnerability | None
    ) -> dict[Suit, float]:
        """The share of experts who would lead each suit from this hand. The auction is over."""
        assert auction.contract
        assert auction.declarer
        # The policy reads neither the other hands nor the card led.
        hands, card = (hand,) * 4, next(iter(hand))
        lead = OpeningLead(
            hands, vulnerability, auction, auction.contract, auction.declarer.lho, card
        )
        return dict(zip(SUITS, self.expect(Leads.of([lead])).policy[0].tolist(), strict=True))

    def score(self, boards: Sequence[Board]) -> list[list[Score]]:
        """Each board's scores: none for a board that is not evidence."""
        found = list(map(opening_lead, boards))
        leads = Leads.of([lead for lead in found if isinstance(lead, OpeningLead)])
        rows = iter(score_leads(leads, self.expect(leads), self.field))
        return [
            [Score(lead.leader, Detector.LEAD, next(rows))] if isinstance(lead, OpeningLead) else []
            for lead in found
        ]

    def decisions(self, boards: Sequence[Board]) -> list[list[Decision]]:
        return [
            [
                Decision(
                    s.detector,
                    s.seat,
                    None,
                    0,
                    "led",
                    *(s.terms[1:3] / 1e6),
                    0.4,
                    s.terms[6] / 2.3e6,
                    "Reason.",
                )
                for s in scores
            ]
            for scores in self.score(boards)
        ]


def save_screen(
    path: Path, nets: Sequence[Mapping[str, Floats]], field: Field, card: Mapping[str, Any]
) -> None:
    stacks = {name: np.stack([net[name] for net in nets]) for name in nets[0]}
    calibration = {name: values.tolist() for name, values in asdict(field).items()}
    save_weights(path, ARCHITECTURE, stacks, {**card, "folds": len(nets), "field": calibration})
