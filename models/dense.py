"""A fully connected layer, spelt so that NumPy and PyTorch both run it."""

from collections.abc import Mapping
from typing import Any


def dense(weights: Mapping[str, Any], name: str, inputs: Any) -> Any:
    rows = inputs.reshape(-1, inputs.shape[-1])  # NumPy would loop over a stack of matrices
    return (rows @ weights[name] + weights[f"{name}_bias"]).reshape(*inputs.shape[:-1], -1)
