"""The net of `models.tricks.net` in PyTorch, with its starting weights and its losses.

Trumps always come first here, which makes them cheap to find.
"""

from __future__ import annotations

from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional

from models.tricks.features import CARD_FEATURES, HOLDING_FEATURES, NOTRUMP
from models.tricks.net import ROLES

Parameters = dict[str, Tensor]

LEAD_COSTS = 4  # a lead is told apart up to this many tricks given away


@dataclass(frozen=True)
class Shape:
    """Widths are for one seat."""

    state: int = 64
    suit_hidden: int = 128
    context_hidden: int = 160
    lead_hidden: int = 64
    layers: int = 2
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
        "tricks.bias": torch.zeros(suit),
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
    """One batch's way through the net, from which both heads can be read."""

    def __init__(
        self, parameters: Parameters, shape: Shape, features: Tensor, has_trumps: Tensor
    ) -> None:
        """Computes at the precision of `features`."""
        self._w = w = {name: _unfold(name, p.to(features.dtype)) for name, p in parameters.items()}
        self._has_trumps = has_trumps.to(features.dtype)[:, None]
        roles = torch.from_numpy(ROLES)[torch.where(has_trumps, 0, NOTRUMP)]
        self._suits = self._block("encode", features.flatten(2), w["encode.bias"])
        self._suits = self._suits + functional.embedding(roles, w["role"])
        self._context = functional.embedding(has_trumps.long(), w["start"])
        self._summarise(_normalise(self._context))
        for step in range(shape.steps):
            for layer in range(shape.layers):
                self._update(step, layer)

    def tricks(self, sizes: Tensor) -> tuple[Tensor, Tensor]:
        """[row, declarer] centres and sharpnesses, given the cards in a hand."""
        hidden = torch.addmm(self._w["tricks.bias"], self._summary, self._w["tricks.in"]).relu_()
        # Half precision cannot tell 11.47 tricks from 11.5.
        answer = hidden.view(len(sizes), 4, -1).float() @ self._w["tricks.out"].float()
        return sizes[:, None] / 2 + 2 * answer[..., 0], answer[..., 1].exp()

    def lead_costs(self, holders: Tensor, cards: Tensor) -> Tensor:
        """[row, card, n] logits of giving away more than `n` tricks, for the first rows."""
        w, rows = self._w, len(holders)
        whole = torch.addmm(w["lead.bias"], self._summary[:rows], w["lead.in"])
        holdings = self._seen[:rows] @ w["lead_suit.in"] + whole[:, None]
        places = 4 * torch.arange(4 * rows).view(rows, 4, 1) + holders % 4
        hidden = holdings.view(16 * rows, -1).index_select(0, places.flatten())
        hidden = torch.addmm(hidden, cards.flatten(0, 2), w["lead.card"]).relu_()
        return (hidden @ w["lead.out"]).view(rows, 52, -1).float()

    def _update(self, step: int, layer: int) -> None:
        w, context, suit = self._w, f"context{layer}", f"suit{layer}"
        self._context = self._context + self._block(
            context, self._summary, w[f"{context}.bias"][step]
        )
        told = _normalise(self._context)
        news = torch.addmm(w[f"{suit}.bias"][step], told, w[f"news{layer}.in"])
        self._suits = self._suits + self._block(suit, self._seen, news[:, None])
        self._summarise(told)

    def _summarise(self, context: Tensor) -> None:
        self._seen = seen = _normalise(self._suits)
        self._summary = torch.cat([seen.sum(1) / 2, seen[:, 0] * self._has_trumps, context], 1)

    def _block(self, name: str, inputs: Tensor, bias: Tensor) -> Tensor:
        out = self._w[f"{name}.out"]
        hidden = (inputs @ self._w[f"{name}.in"]).add_(bias).relu_()
        return (hidden.view(-1, len(out)) @ out).view(*inputs.shape[:-1], -1)


def trick_loss(centre: Tensor, sharpness: Tensor, tricks: Tensor, sizes: Tensor) -> Tensor:
    """The mean surprise, in nats. No tricks and all of them each take a whole tail."""
    none, every = tricks == 0, tricks == sizes[:, None]
    # σ(a) − σ(b) = σ(a) σ(−b) (1 − exp(b − a)), which has a stable logarithm.
    return -(
        functional.logsigmoid((tricks + 0.5 - centre) * sharpness) * ~every
        + functional.logsigmoid((centre - tricks + 0.5) * sharpness) * ~none
        + torch.log(-torch.expm1(-sharpness)) * ~(none | every)
    ).mean()


def lead_loss(logits: Tensor, costs: Tensor) -> Tensor:
    """The mean surprise for a card. A negative cost marks a card that is not in the ending."""
    dealt = (costs >= 0).float()[..., None]
    truth = (costs[..., None] > torch.arange(LEAD_COSTS)).float()
    surprise = functional.binary_cross_entropy_with_logits(logits, truth, dealt, reduction="sum")
    return surprise / dealt.sum()


def _unfold(name: str, tensor: Tensor) -> Tensor:
    """As its namesake in `models.tricks.net`, but with gradients."""
    if name.endswith(".in"):
        return torch.cat([tensor.roll(seat, 1) for seat in range(4)], -1).flatten(0, 2)
    if name.endswith(".bias"):
        return tensor.tile(4)
    if name.startswith(("tricks.", "lead.")):
        return tensor
    centred = tensor - tensor.mean(-1, keepdim=True)
    return centred if name.endswith(".out") else centred.tile(4)


def _normalise(state: Tensor) -> Tensor:
    return functional.layer_norm(state, state.shape[-1:])
