"""Dealing layouts card by card, in proportion to how well they explain an auction."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from models.cores import in_chunks
from models.human import hands
from models.human.hands import DEALING_ORDER, KINDS, UNKNOWN, Heard, Layouts, Tally
from models.human.raking import picks
from models.layers import summed
from models.weights import Floats

_SPARES = 2
_CHUNK = 1000
_ROUNDS = [*DEALING_ORDER[:12, None], *DEALING_ORDER[12:].reshape(-1, 4)]
"""The net is asked afresh for each ace, king and queen, and then for each rank. Asking for every
card would take twice as long, and make a real deal only 3% likelier."""


def deal_out(
    weights: Mapping[str, Floats], auction: Heard, known: Layouts, random: np.random.Generator
) -> Layouts:
    """Complete each of the `known` layouts to fit one auction."""
    layouts, is_open = known.copy(), known == UNKNOWN
    rounds = [wanted for cards in _ROUNDS if len(wanted := cards[is_open[:, cards].any(0)])]
    into = weights["holders"].reshape(-1, 4, KINDS, 4)
    bias = weights["holders_bias"].reshape(4, KINDS, 4)
    # Gumbel noise, drawn first so that the threads' order cannot matter.
    luck = -np.log(random.standard_exponential((52, len(known), 4), np.float32) + 1e-30)

    def work(chunk: slice) -> None:
        some, tally = layouts[chunk], Tally.of(known[chunk])
        heard = hands.hear(weights, summed(weights, "auction", auction.places))
        groups = some.view("V52")[:, 0]
        for cards in rounds:
            # Until a few cards are out, most layouts are the same, so one of each group asks.
            _, first, groups = np.unique(groups, return_index=True, return_inverse=True)
            state = hands.think(weights, heard, Tally(*(part[first] for part in tally)).features())
            places = np.s_[..., cards // 13, (cards % 13).clip(max=KINDS - 1), :]
            by_card = (np.tensordot(state, into[places], 1) + bias[places])[groups]
            for card, belief in zip(cards, by_card.swapaxes(0, 1), strict=True):
                odds = belief + tally.holder_odds()
                drawn = (odds + luck[card, chunk]).argmax(1)
                some[:, card] = seats = np.where(is_open[chunk, card], drawn, some[:, card])
                tally.place(card, seats)
                groups = 4 * groups + seats

    in_chunks(len(known), _CHUNK, work)
    return layouts


def deal_to_beliefs(
    weights: Mapping[str, Floats], auction: Heard, known: Layouts, random: np.random.Generator
) -> Layouts:
    """Like `deal_out` for equal rows, picking layouts that agree with `hands.beliefs`.

    Small errors add up over the cards of a deal and blur its totals, which the net gives more
    sharply when asked outright. So deal spares, rake their weights to those totals, and choose.
    """
    pool = deal_out(weights, auction, known.repeat(_SPARES, axis=0), random)
    [points], [lengths] = hands.beliefs(weights, auction, known[:1])
    tally = Tally.of(pool)
    totals = np.hstack([tally.lengths[..., :4].reshape(len(pool), -1), tally.points[:, :4]])
    margins = list(zip(totals.T.astype(int), [*lengths.reshape(16, -1), *points], strict=True))
    return pool[picks(margins, len(known), random)]
