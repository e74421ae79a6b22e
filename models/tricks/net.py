"""Inference in NumPy. `models.training.trick_net` is the same net in PyTorch.

The net plays one deal in one strain. It keeps a state for each seat's holding in each suit, and
a context for each seat, which pools the suits. A step feeds both back through the same layers:
the context reads the suits and the trumps, then each suit reads the context. It stops once it is
sure of its answer, which is a centre and a sharpness: a logistic curve, cut into whole tricks.

Weights are shared between suits and turn with the seats, so all four declarers come from one pass.
That lets states be kept folded, as the sums of partners' states and their differences. A layer
reads each half apart, for half the arithmetic of reading four seats.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from models.cores import in_chunks
from models.tricks.features import (
    EVERY_CARD,
    HALF_ROOT,
    NOTRUMP,
    Holders,
    card_features,
    holding_features,
    sizes,
)
from models.weights import SHIPPED, Floats, Weights, load_weights

ARCHITECTURE = "elman-tricks-3"
WEIGHTS = SHIPPED / "tricks.npz"

PLAIN, SIDE_SUIT, TRUMPS = range(3)
ROLES = np.array([*np.where(np.eye(4), TRUMPS, SIDE_SUIT), [PLAIN] * 4])
"""[strain, suit]: what each suit is in each strain."""

Ints = NDArray[np.int_]

_CHUNK = 250  # rows at a time: enough to fill the matrix kernels, few enough to stay in cache
_BOUNDARIES = np.arange(13, dtype=np.float32) + 0.5


def logistic(x: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(0.5 * x))  # this form cannot overflow


def at_least(centre: Floats, sharpness: Floats) -> Floats:
    """The chances of taking at least 1, 2 … 13 tricks, along a new last axis."""
    return logistic((centre[..., None] - _BOUNDARIES) * sharpness[..., None])


def median_tricks(chances: Floats) -> NDArray[np.int_]:
    """The most tricks that are likelier than not, from the result of `at_least`."""
    return np.asarray((chances > 0.5).sum(axis=-1))


def doubt(chances: Floats) -> Floats:
    """How many of the four declarers' results are expected to be wrong, from `at_least`."""
    return np.asarray(np.minimum(chances, 1 - chances).sum(axis=(-2, -1)))


class TrickNet:
    """`holders` may be endings, as `features.promoted` gives them."""

    def __init__(self, weights: Weights) -> None:
        self.card = weights.card
        self._steps: int = weights.card["shape"]["steps"]
        self._sure_enough: list[float] = [*weights.card["sure_enough"], np.inf]
        self._layers: int = weights.card["shape"]["layers"]
        in_suits, in_notrump = weights.card.get("temperatures", (1, 1))
        self._temperatures = np.array([in_suits] * 4 + [in_notrump], np.float32)
        self._w = {name: _unfold(name, array) for name, array in weights.arrays.items()}

    def tables(self, holders: Holders) -> Floats:
        """[deal, strain, declarer, n]: the chance of more than `n` tricks."""
        chances = np.empty((len(holders), 5, 4, 13), np.float32)

        def work(chunk: slice) -> None:
            some, found = holders[chunk], chances[chunk].reshape(-1, 4, 13)
            suits, strains = self._encode(some).repeat(5, axis=2), np.tile(np.arange(5), len(some))
            for rows, more_than, _ in self._play(suits, strains, sizes(some).repeat(5)):
                found[rows] = more_than

        in_chunks(len(holders), _CHUNK // 5, work)
        return chances

    def glance(
        self, holders: Holders, strains: Ints, cards: Ints = EVERY_CARD, *, is_rough: bool = False
    ) -> tuple[Floats, Floats]:
        """In each deal's one strain: its row of `tables`, and the tricks that each lead costs.

        A rough glance takes one step, which is enough for a mean over many layouts.
        """
        chances = np.empty((len(holders), 4, 13), np.float32)
        costs = np.empty((len(holders), len(cards)), np.float32)

        def work(chunk: slice) -> None:
            some = holders[chunk]
            played = self._play(self._encode(some), strains[chunk], sizes(some), is_rough)
            for rows, more_than, states in played:
                chances[chunk][rows] = more_than
                costs[chunk][rows] = self._lead_costs(some[rows], cards, *states()).sum(axis=-1)

        in_chunks(len(holders), _CHUNK, work)
        return chances, costs

    def leads(
        self, holders: Holders, strains: Ints, cards: Ints = EVERY_CARD, *, is_rough: bool = False
    ) -> Floats:
        """[deal, card]: declarer's expected tricks in the deal's strain, if that card is led."""
        more_than, costs = self.glance(holders, strains, cards, is_rough=is_rough)
        declarers = (holders.reshape(-1, 52)[:, cards] - 1) % 4
        best = np.take_along_axis(more_than.sum(axis=-1), declarers, axis=1)
        return np.asarray(np.minimum(best + costs, sizes(holders)[:, None]))

    def _encode(self, holders: Holders) -> Floats:
        """[half, suit, deal, state]: what each suit is like on its own, whatever the strain."""
        read = self._read("encode", holding_features(holders))
        read[0] += self._w["encode.bias"]
        return self._answer("encode", read)

    def _play(
        self, suits: Floats, strains: Ints, sizes: Ints, is_rough: bool = False
    ) -> Iterator[tuple[Ints, Floats, Callable[[], list[Floats]]]]:
        """Run the recurrence. As rows stop, yields their places, chances and last states."""
        w, rows = self._w, np.arange(len(strains))
        suits[0] += w["role"][ROLES.T[:, strains]]
        context = np.zeros_like(suits[:, 0])
        context[0] = w["start"][(strains != NOTRUMP).astype(int)]
        seen, summary = _summarise(suits, _normalise(context), strains)
        for step in range(self._steps):
            for layer in range(self._layers):
                read = self._read(f"context{layer}", summary)
                read[0] += w[f"context{layer}.bias"][step]
                context += self._answer(f"context{layer}", read)
                told = _normalise(context)
                news = self._read(f"news{layer}", told)
                news[0] += w[f"suit{layer}.bias"][step]
                read = self._read(f"suit{layer}", seen)
                read += news[:, None]
                suits += self._answer(f"suit{layer}", read)
                seen, summary = _summarise(suits, told, strains[rows])
            chances = self._tricks(step, summary, strains[rows], sizes[rows])
            stops = is_rough | (doubt(chances) <= self._sure_enough[step])
            if stops.any():
                yield rows[stops], chances[stops], partial(_rows, stops, seen, summary)
            if stops.all():
                return
            suits, context, seen, summary = _rows(~stops, suits, context, seen, summary)
            rows = rows[~stops]

    def _read(self, name: str, folded: Floats) -> Floats:
        # NumPy would loop over the suits, so they are flattened into one product for each half.
        read = folded.reshape(2, -1, folded.shape[-1]) @ self._w[f"{name}.in"]
        return read.reshape(*folded.shape[:-1], -1)

    def _answer(self, name: str, read: Floats) -> Floats:
        """One hidden layer, in which each seat answers for itself."""
        out, hidden = self._w[f"{name}.out"], _rectify(_fold(read))
        return _fold((hidden.reshape(-1, len(out)) @ out).reshape(*read.shape[:-1], -1))

    def _tricks(self, step: int, summary: Floats, strains: Ints, sizes: Ints) -> Floats:
        read = self._read("tricks", summary)
        read[0] += self._w["tricks.bias"][step]
        answer = _rectify(_by_seat(read)) @ self._w["tricks.out"]
        centre, sharpness = 2 * answer[..., 0], np.exp(answer[..., 1])
        centre += sizes[:, None] / 2
        sharpness /= self._temperatures[strains, None]
        return np.asarray(at_least(centre, sharpness) * (sizes[:, None, None] > _BOUNDARIES))

    def _lead_costs(self, holders: Holders, cards: Ints, seen: Floats, summary: Floats) -> Floats:
        """[deal, card, n]: the chance that leading the card gives away more than `n` tricks."""
        w, rows = self._w, len(holders)
        whole = self._read("lead", summary)
        whole[0] += w["lead.bias"]
        read = self._read("lead_suit", seen)
        read += whole[:, None]
        half, place = np.divmod(holders.reshape(rows, 52)[:, cards] % 4, 2)
        by_seat = _fold(read).reshape(2, 4, rows, 2, -1)
        hidden = by_seat[half, cards // 13, np.arange(rows)[:, None], place]
        hidden = hidden.reshape(-1, hidden.shape[-1])
        hidden += card_features(holders, cards).reshape(len(hidden), -1) @ w["lead.card"]
        return logistic(_rectify(hidden) @ w["lead.out"]).reshape(rows, len(cards), -1)


def _unfold(name: str, array: Floats) -> Floats:
    """Turn one seat's stored weights into the working ones for folded states."""
    if name.endswith(".in"):  # [part, seat counted from this one, input, output]
        two_seats = np.concatenate([array, np.roll(array, 1, axis=1)], axis=-1)
        folded = _fold(np.stack(np.split(two_seats, 2, axis=1)))
        return HALF_ROOT * folded.reshape(2, -1, folded.shape[-1])
    if name.endswith(".bias"):
        return np.tile(array, 2)
    if name.startswith(("tricks.", "lead.")):
        return array
    # The rest add to a state. Centring them once spares `_normalise` a mean at every step.
    centred: Floats = HALF_ROOT * (array - array.mean(axis=-1, keepdims=True))
    return centred if name.endswith(".out") else np.tile(2 * centred, 2)


def _fold(halves: Floats) -> Floats:
    """Their sum and their difference. It also unfolds, since twice over it only doubles."""
    folded = np.empty_like(halves)
    np.add(halves[0], halves[1], out=folded[0])
    np.subtract(halves[0], halves[1], out=folded[1])
    return folded


def _rectify(sums: Floats) -> Floats:
    """In place. NumPy compares with a row of zeros twice as fast as with one zero."""
    return np.maximum(sums, np.zeros(sums.shape[-1], np.float32), out=sums)


def _by_seat(read: Floats) -> Floats:
    return np.concatenate(_fold(read), axis=-1).reshape(*read.shape[1:-1], 4, -1)


def _normalise(state: Floats) -> Floats:
    variance = np.vecdot(state, state).sum(axis=0) / np.float32(2 * state.shape[-1])
    normalised: Floats = state * (1 / np.sqrt(variance + 1e-5))[..., None]
    return normalised


def _summarise(suits: Floats, context: Floats, strains: Ints) -> tuple[Floats, Floats]:
    """The suits normalised, and what the context reads: their pool, the trumps, and itself."""
    seen = _normalise(suits)
    trumps = seen[:, strains % 4, np.arange(len(strains))]
    trumps[:, strains == NOTRUMP] = 0
    return seen, np.concatenate([seen.sum(axis=1) / 2, trumps, context], axis=-1)


def _rows(wanted: NDArray[np.bool_], *states: Floats) -> list[Floats]:
    return [state if wanted.all() else state.compress(wanted, axis=-2) for state in states]


@cache
def load_trick_net(path: Path = WEIGHTS) -> TrickNet:
    """Raises `WeightsError` unless `path` holds weights for this net."""
    return TrickNet(load_weights(path, ARCHITECTURE))
