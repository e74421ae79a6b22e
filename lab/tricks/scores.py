"""How well the trick predictor's tables, odds and leads agree with the solver's."""

from __future__ import annotations

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from assistant.bridge import Strain
from lab.labels import LabelFile
from models.tricks.features import NOTRUMP, holders_of
from models.tricks.net import TrickNet, median_tricks
from models.weights import Floats, Weights

LABELS = {
    "exact_suit": ("Exact, suit contracts", ".1%"),
    "exact_notrump": ("Exact, notrump", ".1%"),
    "within_one_suit": ("Within one trick, suit contracts", ".2%"),
    "within_one_notrump": ("Within one trick, notrump", ".2%"),
    "calibration_error": ('Calibration error of "makes"', ".2%"),
    "calibration_error_in_doubt": ("  where the chance is 5% to 95%", ".2%"),
    "safe_lead": ("The favourite lead gives away no trick", ".1%"),
    "safe_lead_against_contracts": ("  where declarer has seven tricks or more", ".1%"),
    "safe_lead_at_random": ("A random lead gives away no trick", ".1%"),
}
"""Each score's title and format."""

_BOOK = 6
_CALIBRATION_BINS = 20
_SHRINKINGS = [thousandths / 1000 for thousandths in range(1000, 980, -3)]
_TEMPERATURES = [twentieths / 20 for twentieths in range(10, 61)]


def held_out(labels: Path, series: str) -> list[LabelFile]:
    """Its tables and its leads."""
    files = [LabelFile.at(labels / f"{series}.{kind}") for kind in ("tables", "leads13")]
    for file in files:
        file.read(most=1)  # fail now, not after the long work
    return files


def miss_scores(misses: NDArray[np.int_]) -> dict[str, float]:
    """From [deal, strain, declarer] differences from the solver's tricks."""
    suit, notrump = np.abs(misses[:, : Strain.NOTRUMP]), np.abs(misses[:, Strain.NOTRUMP])
    return {
        "exact_suit": float(np.mean(suit == 0)),
        "exact_notrump": float(np.mean(notrump == 0)),
        "within_one_suit": float(np.mean(suit <= 1)),
        "within_one_notrump": float(np.mean(notrump <= 1)),
    }


def table_scores(chances: Floats, tables: NDArray[np.int8]) -> dict[str, float]:
    """Score [deal, strain, declarer, n] chances of more than `n` tricks against the solver."""
    claimed, made = chances[..., _BOOK:], tables[..., None] > np.arange(_BOOK, 13)
    in_doubt = (claimed > 0.05) & (claimed < 0.95)
    return miss_scores(median_tricks(chances) - tables) | {
        "calibration_error": calibration_error(claimed, made),
        # Most contracts are plainly on or off, which flatters the figure above.
        "calibration_error_in_doubt": calibration_error(claimed[in_doubt], made[in_doubt]),
    }


def calibration_error(claimed: Floats, happened: NDArray[np.bool_]) -> float:
    """The mean gap between a stated chance and how often such claims come true."""
    bins = np.minimum(claimed * _CALIBRATION_BINS, _CALIBRATION_BINS - 1).astype(int).ravel()
    gaps = np.bincount(bins, weights=(claimed - happened).ravel())
    return float(np.abs(gaps).sum() / max(claimed.size, 1))


def calibrated(weights: Weights, validation: LabelFile) -> Weights:
    """At the precision at which they are stored, and with the odds made true on these tables.

    Without the dropout of its training, a net puts results a little too far from the middle.
    """
    cards, truth = validation.read()

    def shrunk(factor: float) -> Weights:
        arrays = {**weights.arrays, "tricks.out": weights.arrays["tricks.out"] * (factor, 1)}
        stored = {name: a.astype(np.float16).astype(np.float32) for name, a in arrays.items()}
        return Weights(stored, weights.card)

    tried = {each: TrickNet(shrunk(each)).tables(holders_of(cards)) for each in _SHRINKINGS}
    best = min(tried, key=lambda each: _surprise(_log_odds(tried[each], truth)))
    heats = [best_temperature(tried[best][:, k], truth[:, k]) for k in (slice(NOTRUMP), NOTRUMP)]
    return Weights(shrunk(best).arrays, {**weights.card, "shrunk": best, "temperatures": heats})


def best_temperature(chances: Floats, tables: NDArray[np.int8]) -> float:
    """What to divide the log-odds by, for the least surprise at these results.

    A net is too sure of itself on new deals, having seen its training deals many times.
    """
    log_odds = _log_odds(chances, tables)
    return min(_TEMPERATURES, key=lambda heat: _surprise(log_odds / heat))


def _log_odds(chances: Floats, tables: NDArray[np.int8]) -> Floats:
    """Of what happened."""
    happened = tables[..., None] > np.arange(13)
    of_outcome = np.where(happened, chances, 1 - chances).clip(1e-6)
    of_outcome = of_outcome[of_outcome < 1]  # float32 has lost the odds of a certainty
    return np.asarray(np.log(of_outcome / (1 - of_outcome)))


def _surprise(log_odds: Floats) -> float:
    return float(np.logaddexp(0, -log_odds).sum())


def lead_scores(net: TrickNet, labels: LabelFile) -> dict[str, float]:
    """How often the lead with the fewest predicted tricks for declarer gives none away."""
    cards, tricks = labels.read()
    predicted = net.leads(holders_of(cards), np.arange(len(cards)) % 5)
    chosen = np.take_along_axis(predicted[:, None], cards, axis=2).argmin(axis=2, keepdims=True)
    best = tricks.min(axis=2, keepdims=True)
    is_safe = tricks == best
    found = np.take_along_axis(is_safe, chosen, axis=2)
    return {
        "safe_lead": float(found.mean()),
        "safe_lead_against_contracts": float(found[best > _BOOK].mean()),
        "safe_lead_at_random": float(is_safe.mean()),
    }


def net_scores(net: TrickNet, tables: LabelFile, leads: LabelFile) -> dict[str, float]:
    """Every figure is a fraction of 1."""
    cards, truth = tables.read()
    return table_scores(net.tables(holders_of(cards)), truth) | lead_scores(net, leads)
