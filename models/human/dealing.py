"""Dealing layouts card by card, in proportion to how well they explain an auction."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from models.cores import in_chunks
from models.human import hands
from models.human.hands import DEALING_ORDER, KINDS, UNKNOWN, Heard, Layouts, Tally
from models.human.raking import picks
from models.layers import summed
from models.weights import Floats

_SPARES = 2
_CHUNK = 1000
_SEATS = np.arange(4, dtype=np.int8)[:, None]
_UP_TO = np.tri(4)

# The net is asked afresh for each ace, king and queen, and then for each round of smaller cards.
_BY_RANK = [*DEALING_ORDER[:12, None], *DEALING_ORDER[12:].reshape(-1, 4)]
"""Asking for every card would take twice as long, and make a real deal only 3% likelier."""
_FOR_RAKING = np.split(DEALING_ORDER, [*range(1, 13), 24, 36, 44])
"""In half the time again. The shapes come out blurred, but raking restores them."""


def deal_out(
    weights: Mapping[str, Floats],
    auction: Heard,
    known: Layouts,
    random: np.random.Generator,
    rounds: Sequence[NDArray[np.int_]] = _BY_RANK,
) -> Layouts:
    """Complete each of the `known` layouts to fit one auction."""
    layouts, is_open = known.copy(), known.T == UNKNOWN
    rounds = [wanted for cards in rounds if len(wanted := cards[is_open[cards].any(1)])]
    into = weights["holders"].T.reshape(4, KINDS, 4, -1)
    bias = weights["holders_bias"].reshape(4, KINDS, 4, 1)
    luck = random.random(is_open.shape)  # drawn first, so that the threads' order cannot matter

    def work(chunk: slice) -> None:
        some = layouts[chunk]
        heard = hands.hear(weights, summed(weights, "auction", auction.places))
        groups = some.view("V52")[:, 0]
        for cards in rounds:
            # Until a few cards are out, most layouts are the same, so one of each group asks.
            _, first, groups = np.unique(groups, return_index=True, return_inverse=True)
            tally = Tally.of(some[first])
            state = hands.think(weights, heard, tally.features())
            places = cards // 13, (cards % 13).clip(max=KINDS - 1)
            beliefs = np.tensordot(into[places], state.T, 1) + bias[places]
            leanings = np.exp(beliefs, dtype=float).take(groups, axis=2)
            vacant = tally.vacant.T.take(groups, axis=1)
            for card, leaning in zip(cards, leanings, strict=True):
                seats = _drawn(leaning * vacant, luck[card, chunk])
                np.copyto(some[:, card], seats, where=is_open[card, chunk])
                vacant -= (seats == _SEATS) & is_open[card, chunk]
                groups = 4 * groups + some[:, card]

    in_chunks(len(known), _CHUNK, work)
    return layouts


def _drawn(odds: NDArray[np.float64], luck: NDArray[np.float64]) -> NDArray[np.int8]:
    """A seat for each layout, from [seat, layout] odds and a number from 0 to 1."""
    up_to = _UP_TO @ odds
    return np.asarray((up_to[:3] <= luck * up_to[3]).sum(axis=0, dtype=np.int8))


def deal_to_beliefs(
    weights: Mapping[str, Floats], auction: Heard, known: Layouts, random: np.random.Generator
) -> Layouts:
    """Like `deal_out` for equal rows, picking layouts that agree with `hands.beliefs`.

    Small errors add up over the cards of a deal and blur its totals, which the net gives more
    sharply when asked outright. So deal spares, rake their weights to those totals, and choose.
    """
    pool = deal_out(weights, auction, known.repeat(_SPARES, axis=0), random, _FOR_RAKING)
    [points], [lengths] = hands.beliefs(weights, auction, known[:1])
    tally = Tally.of(pool)
    totals = np.hstack([tally.lengths[..., :4].reshape(len(pool), -1), tally.points[:, :4]])
    margins = list(zip(totals.T.astype(int), [*lengths.reshape(16, -1), *points], strict=True))
    return pool[picks(margins, len(known), random)]
