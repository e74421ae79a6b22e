"""Hand measures, ranked by how well a side's total predicts its double-dummy tricks."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from assistant.bridge import Deal, Hand, Side
from assistant.evaluation import MEASURES


@dataclass(frozen=True)
class Fit:
    """The root mean square error, in tricks, of a straight line through the side's totals."""

    label: str
    notrump: float
    best_suit: float


def rank_measures(deals: Sequence[Deal], tables: NDArray[np.int8]) -> list[Fit]:
    """Best for suit contracts first. Lines are fitted on half of the deals, and tried on the rest.

    `tables` is [deal, strain, declarer]. A side plays from its better seat.
    """
    sides = [[deal.known[seat] for seat in side.seats] for deal in deals for side in Side]
    best = tables.reshape(len(deals), 5, 2, 2).max(axis=2).transpose(0, 2, 1).reshape(-1, 5)
    tricks = np.column_stack([best[:, 4], best[:, :4].max(axis=1)]).astype(float)

    def totals(measure: Callable[[Hand], float]) -> NDArray[np.float64]:
        return np.array([measure(one) + measure(other) for one, other in sides], float)

    columns = {measure.label: totals(measure.of) for measure in MEASURES}
    for shape in ("Length points", "Shortage points"):  # they are only ever added to honours
        columns[f"Work + {shape.lower()}"] = columns["Work points"] + columns.pop(shape)
    half, fits = len(deals) // 2 * 2, []
    for label, points in columns.items():
        slopes, intercepts = np.polyfit(points[:half], tricks[:half], 1)
        errors = points[half:, None] * slopes + intercepts - tricks[half:]
        fits.append(Fit(label, *np.sqrt((errors**2).mean(axis=0)).tolist()))
    return sorted(fits, key=lambda fit: fit.best_suit)
