"""Train the auction reader on an archive, leaving a tenth of its deals unseen."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from assistant.bridge import SUITS, Auction, Board
from assistant.dealing.layouts import layout_of
from assistant.errors import UnreadableError
from assistant.human import auction_reader
from assistant.human.explanations import ShownRange
from lab.archive import is_held_out
from models.hidden_hands import Layouts, Tally
from models.training.hidden_hands import BATCH, train_hidden_hands
from models.weights import Floats, save_weights

_MOST_FEATURES = 96
_NEVER_HEARD = 255
_UNFINISHED = 0.35
_WITHOUT_ALERTS = 0.25  # people who type an auction seldom type its alerts
_MADE_UP_PROMISES = BATCH // 2


@dataclass(frozen=True)
class Auctions:
    features: NDArray[np.uint16]
    """[board, n], padded."""
    known_after: NDArray[np.uint16]
    """[board, n]: the calls after which each feature is known."""
    calls: NDArray[np.uint16]
    """[board, 2]: the fewest calls that may be heard, and the most."""
    layouts: Layouts
    """Seats count from the opener."""

    @classmethod
    def of(cls, boards: Iterable[Board]) -> Auctions:
        """The auctions of the boards that are not held out."""
        pairs, calls, layouts = array("H"), array("H"), bytearray()
        for board, auction in _auctions(boards):
            heard = list(
                islice(
                    auction_reader.auction_features(auction, board.vulnerability), _MOST_FEATURES
                )
            )
            heard += [(0, _NEVER_HEARD)] * (_MOST_FEATURES - len(heard))
            pairs.extend([number for pair in heard for number in pair])
            made = len(auction.calls)
            calls.extend([min(auction_reader.opening_passes(auction) + 1, made), made])
            layouts += ((layout_of(board.deal) - int(auction_reader.opener(auction))) % 4).tobytes()
        if not calls:
            raise UnreadableError("None of these records has a deal and an auction.")
        features, known_after = np.array(pairs).reshape(-1, _MOST_FEATURES, 2).transpose(2, 0, 1)
        dealt = np.frombuffer(layouts, np.int8).reshape(-1, 52)
        return cls(features, known_after, np.array(calls).reshape(-1, 2), dealt)

    def draw(self, random: np.random.Generator) -> tuple[Floats, Layouts]:
        rows = random.integers(len(self.calls), size=BATCH)
        features, (fewest, most) = self.features[rows], self.calls[rows].T
        made = np.where(random.random(BATCH) < _UNFINISHED, random.integers(fewest, most + 1), most)
        unalerted = random.random((BATCH, 1)) < _WITHOUT_ALERTS
        audible = self.known_after[rows] <= made[:, None]
        audible &= ~unalerted | (features < auction_reader.FIRST_ALERT_FEATURE)
        vectors = np.zeros((BATCH, auction_reader.FEATURES), np.float32)
        vectors[audible.nonzero()[0], features[audible]] = 1
        _make_up_promises(
            vectors[:_MADE_UP_PROMISES], self.layouts[rows[:_MADE_UP_PROMISES]], random
        )
        return vectors, self.layouts[rows]


def _auctions(boards: Iterable[Board]) -> Iterator[tuple[Board, Auction]]:
    for number, board in enumerate(boards):
        if board.auction and not is_held_out(board):
            yield board, board.auction
            # Cutting an auction short of its opening bid would give away who is about to open,
            # so the moments before one are examples of their own.
            if (passes := number % 64) < 4 and passes <= auction_reader.opening_passes(
                board.auction
            ):
                yield board, board.auction.up_to(passes)


def _make_up_promises(vectors: Floats, layouts: Layouts, random: np.random.Generator) -> None:
    """Add true ranges, so that the net learns to heed figures that experts seldom write out."""
    truth = Tally.of(layouts)
    draws = random.integers([4, 8, 5, 60, 3], size=(len(vectors), 5)).tolist()
    for row, (seat, subject, width, shift, form) in enumerate(draws):
        suit = SUITS[subject] if subject < 4 else None
        value = int(truth.lengths[row, suit, seat] if suit else truth.points[row, seat])
        width = 1 + width % 3 if suit else 2 + width
        least = value - shift % width
        bounds = [(least, least + width - 1), (least, None), (None, least + width - 1)][form]
        promise = ShownRange(suit, bounds[0] and max(0, bounds[0]), bounds[1])
        vectors[row].put(list(auction_reader.range_features(seat, promise)), 1)


def train_reader(
    auctions: Auctions,
    path: Path,
    *,
    origin: str,
    steps: int,
    seed: int,
    on_progress: Callable[[float], None],
) -> None:
    weights = train_hidden_hands(
        auctions.draw, auction_reader.FEATURES, steps=steps, seed=seed, on_progress=on_progress
    )
    card = {"data": origin, "auctions": len(auctions.calls), "steps": steps, "seed": seed}
    save_weights(path, auction_reader.ARCHITECTURE, weights, card)
