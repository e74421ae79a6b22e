"""What several nets share: their layers, and a way to lay their inputs out."""

from collections.abc import Mapping
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

_Float = TypeVar("_Float", np.float32, np.float64)


def dense(weights: Mapping[str, Any], name: str, inputs: Any) -> Any:
    """Fully connected, and spelt so that NumPy and PyTorch both run it."""
    rows = inputs.reshape(-1, inputs.shape[-1])  # NumPy would loop over a stack of matrices
    return (rows @ weights[name] + weights[f"{name}_bias"]).reshape(*inputs.shape[:-1], -1)


def softmax(logits: NDArray[_Float]) -> NDArray[_Float]:
    odds = np.exp(logits - logits.max(-1, keepdims=True))
    chances: NDArray[_Float] = odds / odds.sum(-1, keepdims=True)
    return chances


class Blocks:
    """Hands out consecutive blocks of a vector of features."""

    def __init__(self) -> None:
        self.size = 0

    def take(self, width: int) -> int:
        """Where the next block starts."""
        self.size += width
        return self.size - width
