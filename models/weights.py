"""The weights file: all that a trainer and the engine share.

It is an `.npz` archive of plain arrays, so loading it runs no code. One extra entry holds the
model card as JSON: the architecture, and whatever the trainer says of its data, seed and scores.
"""

from __future__ import annotations

import hashlib
import io
import json
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

SHIPPED = Path(__file__).parent / "shipped"


class WeightsError(ValueError):
    """The file is damaged, or was made for another architecture."""


@dataclass(frozen=True)
class Weights:
    arrays: Mapping[str, Floats]
    card: Mapping[str, Any]


def save_weights(
    path: Path, architecture: str, arrays: Mapping[str, Floats], card: Mapping[str, Any]
) -> None:
    """Write `arrays` at half precision, replacing `path` only once the file is whole."""
    entries: dict[str, Any] = {name: array.astype(np.float16) for name, array in arrays.items()}
    entries["card"] = np.array(json.dumps({**card, "architecture": architecture}))
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    with partial.open("wb") as file:
        np.savez(file, **entries)  # compressed, it would be a tenth smaller and slow to load
    partial.replace(path)


def load_weights(path: Path, architecture: str) -> Weights:
    """Raises `WeightsError` unless `path` holds weights for `architecture`."""
    try:
        with np.load(io.BytesIO(path.read_bytes()), allow_pickle=False) as archive:
            card = json.loads(archive["card"].item())
            arrays = {name: archive[name].astype(np.float32) for name in archive if name != "card"}
    except (OSError, EOFError, KeyError, TypeError, ValueError, zipfile.BadZipFile) as error:
        raise WeightsError(f"{path} is not a Kibitz weights file.") from error
    if card.get("architecture") != architecture:
        raise WeightsError(f"{path} was made for {card.get('architecture')}, not {architecture}.")
    return Weights(arrays, card)


def fingerprint_of(path: Path) -> str:
    """A short hash of the file, to stamp results with."""
    try:
        return hashlib.sha256(path.read_bytes()).hexdigest()[:12]
    except OSError as error:
        raise WeightsError(f"{path} cannot be read: {error.strerror}.") from error
