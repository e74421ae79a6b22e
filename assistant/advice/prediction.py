"""Double-dummy tricks as the nets see them: at once, with their odds, even with hands unknown."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from assistant.bridge import SEATS, Card, Deal, Seat, Strain, TrickTable
from assistant.dealing.layouts import at_random, layout_of
from assistant.errors import IncompleteError, UnreadableError
from models.paper import PaperPredictor, load_paper_nets
from models.tricks.features import Holders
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


def predict(deals: Sequence[Deal], model: str = "elman") -> list[Prediction]:
    """Predict all twenty results of each deal with one of `MODELS`. Blocks; batches are faster.

    Unknown hands are dealt at random, the same way every time. Raises `IncompleteError` for an
    ending or a deal with no hands, and `UnreadableError` for an unknown model.
    """
    if model not in _NETS:
        raise UnreadableError(f"{model!r} is not a model; choose {' or '.join(MODELS)}.")
    net, held = _NETS[model](), _held_cards(deals)
    is_whole = held.sum(axis=(1, 2)) == 52
    chances = np.empty((len(deals), 5, 4, 13), np.float32)
    chances[is_whole] = net.tables(_holders(held[is_whole]))
    for partial in np.flatnonzero(~is_whole).tolist():
        chances[partial] = net.tables(_layouts(deals[partial])).mean(axis=0)
    chances.flags.writeable = False
    tables = median_tricks(chances).reshape(-1, 20).tolist()
    return [
        Prediction(TrickTable(tuple(table)), 1 if whole else LAYOUTS, more_than)
        for table, whole, more_than in zip(tables, is_whole, chances, strict=True)
    ]


def predict_leads(deal: Deal, declarer: Seat, strain: Strain) -> dict[Card, float]:
    """Declarer's expected tricks after each opening lead, the defence's best lead first.

    Other unknown hands are dealt as in `predict`. Raises `IncompleteError` for an ending, or if
    the leader's hand is unknown.
    """
    hand = deal[declarer.lho]
    if hand is None:
        raise IncompleteError(f"{declarer.lho.label} is on lead, and that hand is unknown.")
    held = _held_cards([deal])
    layouts = _holders(held) if deal.is_complete else _layouts(deal)
    tricks = load_trick_net().leads(layouts, np.full(len(layouts), strain)).mean(axis=0)
    return {card: float(tricks[card]) for card in sorted(hand, key=lambda card: tricks[card])}


def _held_cards(deals: Sequence[Deal]) -> NDArray[np.uint8]:
    """[deal, seat, card]: 1 where the seat is known to hold the card."""
    masks = [0 if hand is None else hand.mask for deal in deals for hand in deal.hands]
    octets = np.array(masks, "<u8").view(np.uint8).reshape(-1, len(SEATS), 8)
    held = np.unpackbits(octets, axis=2, count=52, bitorder="little")
    for size in held.sum(axis=2).max(axis=1).tolist():
        if size == 0:
            raise IncompleteError("A prediction needs at least one hand.")
        if size != 13:
            raise IncompleteError(f"A prediction needs hands of 13 cards, and these have {size}.")
    return held


def _holders(held: NDArray[np.uint8]) -> Holders:
    holders: Holders = held.argmax(axis=1).astype(np.int8).reshape(-1, 4, 13)
    return holders


def _layouts(deal: Deal) -> Holders:
    return at_random(layout_of(deal), LAYOUTS, np.random.default_rng(0)).reshape(-1, 4, 13)
