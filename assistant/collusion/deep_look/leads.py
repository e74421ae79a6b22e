"""The opening lead, beside the other cards that a player might think of."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

import numpy as np

from assistant.bridge import SUITS, Card, Hand, Strain, Suit
from assistant.collusion.deep_look.choices import Choice, Option, Scores
from assistant.collusion.deep_look.viewpoint import Viewpoint
from assistant.collusion.reports import Detector
from assistant.human.carding import HONOURS, standard_leads, touching
from models.hidden_hands import Layouts
from models.tricks.net import load_trick_net

# The net gives mean tricks. Rounding at each of these points keeps the mean in whole tricks.
_ROUNDINGS = np.arange(0.125, 1, 0.25)[:, None]


def opening_lead(view: Viewpoint, led: Card, field: Mapping[Suit, float]) -> Choice:
    """`field` is `Screen.field_leads` for this hand."""
    contract, declarer = view.auction.contract, view.auction.declarer
    assert contract
    assert declarer
    usual = dict(each for suit in SUITS for each in _cards(view.hand, suit, contract.strain, led))
    cards, vulnerable = list(usual), view.is_vulnerable(declarer)
    scale = np.array([-contract.score(taken, vulnerable=vulnerable) for taken in range(14)])

    def score(layouts: Layouts) -> Scores:
        strains = np.full(len(layouts), contract.strain)
        means = load_trick_net().leads(layouts.reshape(-1, 4, 13), strains)[:, None, cards]
        scores: Scores = scale[(means + _ROUNDINGS).astype(int).reshape(-1, len(cards))]
        return scores

    options = [
        Option(card.symbol, f"lead a {card.suit.name.lower()[:-1]}", field[card.suit], usual[card])
        for card in cards
    ]
    return Choice(Detector.LEAD, view, options, cards.index(led), score)


def _cards(hand: Hand, suit: Suit, strain: Strain, led: Card) -> Iterator[tuple[Card, bool]]:
    """A suit's different leads, and whether each is standard.

    Touching honours are one lead, and so are the small cards: the choice among them is a matter
    of carding, and tells partner something without needing anything from partner.
    """
    holding = hand.holding(suit)
    runs: list[str] = []
    for rank in holding:
        if runs and (runs[-1][0] not in HONOURS or touching(runs[-1][-1] + rank)):
            runs[-1] += rank
        else:
            runs.append(rank)
    standard = standard_leads(holding, suit, strain)
    for run in runs:
        usual = [rank for rank in standard if rank in run]
        if led.suit is suit and led.rank in run:
            yield led, bool(usual)
        elif usual or run in (runs[0], runs[-1]):
            plainest = run[0] if run[0] in HONOURS else run[-1]
            yield Card.parse(f"{suit}{usual[0] if usual else plainest}"), bool(usual)
