"""Double-dummy tricks as the nets see them: at once, with their odds, even with hands unknown."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import compress

import numpy as np

from assistant.bridge import SEATS, Card, Deal, Seat, Strain, TrickTable
from assistant.dealing.layouts import at_random, layout_of
from assistant.errors import IncompleteError, UnreadableError
from models.paper import PaperPredictor, load_paper_nets
from models.tricks.features import GONE, Holders, promoted
from models.tricks.net import TrickNet, load_trick_net, median_tricks
from models.weights import Floats

_NETS: dict[str, Callable[[], TrickNet | PaperPredictor]] = {
    "elman": load_trick_net,
    "paper": load_paper_nets,
}
MODELS = tuple(_NETS)

LAYOUTS = 256
"""How many ways the unknown cards are dealt. A chance then has a standard error of 3% or less."""


@dataclass(frozen=True, slots=True)
class Prediction:
    tricks: TrickTable
    """The most tricks that each declarer is likelier than not to take."""
    layouts: int
    """How many layouts were averaged: 1 when all hands are known."""
    _more_than: Floats = field(repr=False, compare=False)

    def chance(self, declarer: Seat, strain: Strain, tricks_needed: int) -> float:
        """The chance, from 0 to 1, of at least so many tricks with best play all round."""
        if not 1 <= tricks_needed <= 13:
            return float(tricks_needed < 1)
        return float(self._more_than[strain, declarer, tricks_needed - 1])


def layouts_for(deal: Deal, model: str = "elman") -> int:
    """How many layouts a prediction takes.

    Raises `UnreadableError` for an unknown model, and `IncompleteError` if it cannot predict this.
    """
    if model not in _NETS:
        raise UnreadableError(f"{model!r} is not a model; choose {' or '.join(MODELS)}.")
    size = max((len(hand) for hand in deal.hands if hand), default=0)
    if size == 0:
        raise IncompleteError("A prediction needs at least one hand.")
    if size < 13 and model == "paper":
        raise IncompleteError(f"The paper's net needs hands of 13 cards, and these have {size}.")
    if size < 13 and not deal.is_ending:
        raise IncompleteError(f"These hands have {size} cards, and an ending needs all four hands.")
    return 1 if all(deal.hands) else LAYOUTS


def predict(deals: Sequence[Deal], model: str = "elman") -> list[Prediction]:
    """Predict all twenty results of each deal with one of `MODELS`. Blocks; batches are faster.

    Unknown hands are dealt at random, the same way every time. In an ending, declarer's left-hand
    opponent is on lead. Raises as `layouts_for` does.
    """
    counts = [layouts_for(deal, model) for deal in deals]
    net, is_known = _NETS[model](), np.equal(counts, 1)
    chances = np.empty((len(deals), 5, 4, 13), np.float32)
    chances[is_known] = net.tables(_holders(list(compress(deals, is_known))))
    for partial in np.flatnonzero(~is_known).tolist():
        chances[partial] = net.tables(_layouts(deals[partial])).mean(axis=0)
    chances.flags.writeable = False
    tables = median_tricks(chances).reshape(-1, 20).tolist()
    return [
        Prediction(TrickTable(tuple(table)), count, more_than)
        for table, count, more_than in zip(tables, counts, chances, strict=True)
    ]


def predict_leads(deal: Deal, declarer: Seat, strain: Strain) -> dict[Card, float]:
    """Declarer's expected tricks after each opening lead, the defence's best lead first.

    Other unknown hands are dealt as in `predict`. Raises `IncompleteError` as that does, or if the
    leader's hand is unknown.
    """
    hand = deal[declarer.lho]
    if hand is None:
        raise IncompleteError(f"{declarer.lho.label} is on lead, and that hand is unknown.")
    layouts = _holders([deal]) if layouts_for(deal) == 1 else _layouts(deal)
    # The net sees an ending's cards promoted, but they keep their order.
    places = np.flatnonzero(layouts[0] == declarer.lho)
    tricks = load_trick_net().leads(layouts, np.full(len(layouts), strain), places).mean(axis=0)
    by_card = dict(zip(hand, tricks.tolist(), strict=True))
    return dict(sorted(by_card.items(), key=lambda pair: round(pair[1], 3)))  # equals in order


def _holders(deals: Sequence[Deal]) -> Holders:
    masks = [hand.mask for deal in deals for hand in deal.hands if hand]
    octets = np.array(masks, "<u8").view(np.uint8).reshape(-1, len(SEATS), 8)
    held = np.unpackbits(octets, axis=2, count=52, bitorder="little")
    seats = np.where(held.any(axis=1), held.argmax(axis=1), GONE)
    return promoted(seats.astype(np.int8).reshape(-1, 4, 13))


def _layouts(deal: Deal) -> Holders:
    return at_random(layout_of(deal), LAYOUTS, np.random.default_rng(0)).reshape(-1, 4, 13)
