"""Whether the auction reader's ranges and layouts hold as often as they say."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from assistant.bridge import SEATS, SUITS, Board
from assistant.dealing.layouts import layout_of
from assistant.human.auction_reader import AuctionReader, Range
from assistant.human.explanations import ranges_shown
from models.hidden_hands import MOST_POINTS, UNKNOWN, Tally
from models.weights import Floats

_LAYOUTS = 200
_SAMPLED_SHARE = 20  # one board in so many, since layouts cost far more than ranges


@dataclass(frozen=True)
class Coverage:
    ranges: int
    stated: float
    held: float
    width: float
    """The mean number of values in a range."""


def check_inference(
    boards: Sequence[Board], reader: AuctionReader, seed: int, on_progress: Callable[[float], None]
) -> dict[str, Coverage]:
    """Each board is seen from a random seat: half at the end, half at a random call."""
    random = np.random.default_rng(seed)
    outcomes: dict[str, list[tuple[float, bool, int]]] = defaultdict(list)
    for number, board in enumerate(boards):
        sample = number % _SAMPLED_SHARE == 0
        for kind, stated, truth in _ranges(board, reader, random, sample=sample):
            outcome = (stated.chance, truth in stated, stated.most - stated.least + 1)
            outcomes[kind].append(outcome)
            if kind in ("Points", "Lengths"):
                outcomes[f"Stated at {_band(stated.chance)}"].append(outcome)
        on_progress(number / len(boards))
    return {
        kind: Coverage(len(rows), *np.mean(rows, axis=0)) for kind, rows in sorted(outcomes.items())
    }


def _band(chance: float) -> str:
    return "under 85%" if chance < 0.85 else "85–95%" if chance < 0.95 else "over 95%"


def _ranges(
    board: Board, reader: AuctionReader, random: np.random.Generator, *, sample: bool
) -> Iterator[tuple[str, Range, float]]:
    assert board.auction
    auction, layout = board.auction, layout_of(board.deal)
    if random.random() < 0.5:
        auction = auction.up_to(int(random.integers(len(auction.calls))))
    known = np.where(layout == SEATS[random.integers(4)], layout, UNKNOWN).astype(np.int8)
    truth, hidden = Tally.of(layout[None]), reader.infer(auction, board.vulnerability, known)
    explained = {
        auction.caller(a.index) for a in auction.alerts if any(ranges_shown(a.explanation))
    }
    for seat, inferred in hidden.items():
        if seat in explained:
            yield "Points, with figures explained", inferred.points, truth.points[0, seat]
        yield "Points", inferred.points, truth.points[0, seat]
        for suit in SUITS:
            yield "Lengths", inferred.lengths[suit], truth.lengths[0, suit, seat]
    if not sample:
        return
    dealt = Tally.of(
        reader.sample(auction, board.vulnerability, np.tile(known, (_LAYOUTS, 1)), random)
    )
    for seat in hidden:
        yield "Points, from layouts", _spread(dealt.points[:, seat]), truth.points[0, seat]
        for suit in SUITS:
            lengths = _spread(dealt.lengths[:, suit, seat])
            yield "Lengths, from layouts", lengths, truth.lengths[0, suit, seat]


def _spread(values: Floats) -> Range:
    counts = np.bincount(values.astype(int), minlength=MOST_POINTS + 1)
    return Range.of((counts / len(values)).astype(np.float32))
