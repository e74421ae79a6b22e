"""The net of `models.tricks.net` in PyTorch, with its starting weights and its losses.

Trumps always come first here, which makes them cheap to find.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional

from models.training.trick_lessons import UNKNOWN
from models.tricks.features import CARD_FEATURES, HALF_ROOT, HOLDING_FEATURES, NOTRUMP
from models.tricks.net import ROLES

Parameters = dict[str, Tensor]
Halves = Sequence[Tensor]

LEAD_COSTS = 4  # a lead is told apart up to this many tricks given away


@dataclass(frozen=True)
class Shape:
    """Widths are for one seat."""

    state: int = 64
    suit_hidden: int = 128
    context_hidden: int = 192
    lead_hidden: int = 128
    layers: int = 4
    steps: int = 3


def initial_parameters(shape: Shape, seed: int) -> Parameters:
    generator = torch.Generator().manual_seed(seed)

    def noise(*size: int, scale: float = 1) -> Tensor:
        inputs = torch.Size(size[:-1]).numel()
        return torch.randn(size, generator=generator) * scale / inputs**0.5

    state, suit, context = shape.state, shape.suit_hidden, shape.context_hidden
    parameters = {
        "encode.in": noise(1, 4, HOLDING_FEATURES, suit, scale=2),
        "encode.bias": torch.zeros(suit),
        "encode.out": noise(suit, state),
        "role": noise(3, state, scale=0.5),
        "start": noise(2, state, scale=0.5),
        "tricks.in": noise(3, 4, state, suit),
        "tricks.bias": torch.zeros(shape.steps, suit),
        "tricks.out": torch.zeros(suit, 2),
        "lead.in": noise(3, 4, state, shape.lead_hidden, scale=0.5),
        "lead_suit.in": noise(1, 4, state, shape.lead_hidden),
        "lead.card": noise(CARD_FEATURES, shape.lead_hidden),
        "lead.bias": torch.zeros(shape.lead_hidden),
        "lead.out": torch.zeros(shape.lead_hidden, LEAD_COSTS),
    }
    for layer in range(shape.layers):
        parameters |= {
            f"context{layer}.in": noise(3, 4, state, context),
            f"context{layer}.bias": torch.zeros(shape.steps, context),
            f"context{layer}.out": noise(context, state, scale=0.5),
            f"news{layer}.in": noise(1, 4, state, suit),
            f"suit{layer}.in": noise(1, 4, state, suit),
            f"suit{layer}.bias": torch.zeros(shape.steps, suit),
            f"suit{layer}.out": noise(suit, state, scale=0.3),
        }
    return {name: tensor.requires_grad_() for name, tensor in parameters.items()}


class ForwardPass:
    """One batch's way through the net. States are [suit, row, state] and [row, state]."""

    def __init__(
        self, parameters: Parameters, features: Tensor, has_trumps: Tensor, dropout: float = 0
    ) -> None:
        """Computes at the precision of `features`, which are folded."""
        self._dropout = dropout
        self._w = w = {name: _unfold(name, p).to(features.dtype) for name, p in parameters.items()}
        self._has_trumps = has_trumps.to(features.dtype)[:, None]
        roles = torch.from_numpy(ROLES).T[:, torch.where(has_trumps, 0, NOTRUMP)]
        read = self._read("encode", features.unbind(), w["encode.bias"])
        self._suits = self._answer("encode", read) + functional.embedding(roles, w["role"])
        self._context = functional.embedding(has_trumps.long(), w["start"])
        self._summarise(_normalise(self._context))

    def step(self, step: int, layers: int) -> None:
        w = self._w
        for layer in range(layers):
            context, suit = f"context{layer}", f"suit{layer}"
            read = self._read(context, self._summary, w[f"{context}.bias"][step])
            self._context = self._context + self._answer(context, read)
            told = _normalise(self._context)
            news = self._read(f"news{layer}", told.chunk(2, -1), w[f"{suit}.bias"][step])
            read = self._read(suit, self._seen.chunk(2, -1))
            self._suits = self._suits + self._answer(suit, _plus(read, news))
            self._summarise(told)

    def tricks(self, step: int, sizes: Tensor) -> tuple[Tensor, Tensor]:
        """[row, declarer] centres and sharpnesses, given the cards in a hand."""
        hidden = _by_seat(self._read("tricks", self._summary, self._w["tricks.bias"][step]))
        # Half precision cannot tell 11.47 tricks from 11.5.
        answer = hidden.relu().float() @ self._w["tricks.out"].float()
        return sizes[:, None] / 2 + 2 * answer[..., 0], answer[..., 1].exp()

    def part(self, going_on: Tensor, stopping: Tensor) -> Tensor:
        """Keep some rows. Returns the others' [row, suit, seat, hidden] for `lead_costs`."""
        w, summary = self._w, [half.index_select(0, stopping) for half in self._summary]
        whole = self._read("lead", summary, w["lead.bias"])
        holdings = self._read("lead_suit", self._seen.index_select(1, stopping).chunk(2, -1))
        self._has_trumps = self._has_trumps[going_on]
        self._suits = self._suits.index_select(1, going_on)
        self._context = self._context.index_select(0, going_on)
        self._summarise(_normalise(self._context))
        return _by_seat(_plus(holdings, whole)).transpose(0, 1)

    def lead_costs(self, holdings: Tensor, holders: Tensor, cards: Tensor) -> Tensor:
        """[row, card, n] logits of giving away more than `n` tricks."""
        w, rows = self._w, len(holders)
        places = 4 * torch.arange(4 * rows).view(rows, 4, 1) + holders % 4
        hidden = holdings.reshape(16 * rows, -1).index_select(0, places.flatten())
        hidden = torch.addmm(hidden, cards.flatten(0, 1), w["lead.card"]).relu_()
        return (hidden @ w["lead.out"]).view(rows, 52, -1).float()

    def _summarise(self, context: Tensor) -> None:
        self._seen = seen = _normalise(self._suits)
        first, second, third, fourth = seen.unbind()
        parts = (first + second + third + fourth) / 2, first * self._has_trumps, context
        halves = zip(*(part.chunk(2, -1) for part in parts), strict=True)
        self._summary = [torch.cat(half, -1) for half in halves]

    def _read(self, name: str, halves: Halves, bias: Tensor | None = None) -> Halves:
        sums, differences = map(torch.matmul, halves, self._w[f"{name}.in"].unbind())
        return sums if bias is None else sums.add_(bias), differences

    def _answer(self, name: str, read: Halves) -> Tensor:
        out, (sums, differences) = self._w[f"{name}.out"], read
        hidden = [(sums + differences).relu_(), (sums - differences).relu_()]
        kept = (functional.dropout(seats, self._dropout).view(-1, len(out)) for seats in hidden)
        near, far = ((seats @ out).view(*sums.shape[:-1], 2 * out.shape[1]) for seats in kept)
        return torch.cat([near + far, near - far], -1)


def trick_surprise(centre: Tensor, sharpness: Tensor, tricks: Tensor, sizes: Tensor) -> Tensor:
    """For each row, in nats. No tricks and all of them each take a whole tail."""
    none, every = tricks == 0, tricks == sizes[:, None]
    # σ(a) − σ(b) = σ(a) σ(−b) (1 − exp(b − a)), which has a stable logarithm.
    surprise = -(
        functional.logsigmoid((tricks + 0.5 - centre) * sharpness) * ~every
        + functional.logsigmoid((centre - tricks + 0.5) * sharpness) * ~none
        + torch.log(-torch.expm1(-sharpness)) * ~(none | every)
    )
    return (surprise * (tricks != UNKNOWN)).mean(-1)


def lead_loss(logits: Tensor, costs: Tensor) -> Tensor:
    """The surprise at the cards whose cost is known, shared among all the cards."""
    known = (costs != UNKNOWN).float()[..., None]
    truth = (costs[..., None] > torch.arange(LEAD_COSTS)).float()
    surprise = functional.binary_cross_entropy_with_logits(logits, truth, known, reduction="sum")
    return surprise / costs.numel()


def _plus(first: Halves, second: Halves) -> Halves:
    return [mine.add_(other) for mine, other in zip(first, second, strict=True)]


def _by_seat(read: Halves) -> Tensor:
    sums, differences = read
    return torch.cat([sums + differences, sums - differences], -1).unflatten(-1, (4, -1))


def _unfold(name: str, tensor: Tensor) -> Tensor:
    """As its namesake in `models.tricks.net`, but with gradients."""
    if name.endswith(".in"):
        near, far = torch.cat([tensor, tensor.roll(1, 1)], -1).chunk(2, 1)
        return torch.stack([near + far, near - far]).flatten(1, 3) * HALF_ROOT
    if name.endswith(".bias"):
        return tensor.tile(2)
    if name.startswith(("tricks.", "lead.")):
        return tensor
    centred = (tensor - tensor.mean(-1, keepdim=True)) * HALF_ROOT
    if name.endswith(".out"):
        return centred
    return torch.cat([2 * centred.tile(2), 0 * centred.tile(2)], -1)


def _normalise(state: Tensor) -> Tensor:
    return functional.layer_norm(state, state.shape[-1:])
