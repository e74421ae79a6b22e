"""Train and calibrate the opening-lead screen. It is given no names and no labels."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from assistant.collusion.lead_bets import Field
from assistant.collusion.lead_view import Leads
from assistant.collusion.screen import save_screen
from models.leads import Expectations, expect
from models.training.leads import train_lead_net


def train_screen(
    leads: Leads,
    path: Path,
    *,
    origin: str,
    folds: int,
    epochs: int,
    seed: int,
    on_progress: Callable[[float], None],
) -> Mapping[str, float]:
    """Write the screen's weights to `path`, and return its scores on unseen deals."""
    fold_of = leads.deal_hash % folds
    nets = []
    for fold in range(folds):

        def report(share: float, done: int = fold) -> None:
            on_progress((done + share) / folds)

        seen = leads[fold_of != fold]
        net = train_lead_net(
            *(seen.views, seen.led, seen.best, seen.support),
            epochs=epochs,
            seed=seed + fold,
            on_progress=report,
        )
        nets.append(net)
    expected = expect(nets, leads.views, fold_of)
    scores = _scores(leads, expected)
    card: dict[str, Any] = {"data": origin, "leads": len(leads), "epochs": epochs, "seed": seed}
    save_screen(path, nets, Field.measure(leads, expected), card | {"scores": scores})
    return scores


def _scores(leads: Leads, expected: Expectations) -> dict[str, float]:
    rows = np.arange(len(leads))
    scores = {
        "suit_led_named": (expected.policy.argmax(1) == leads.led).mean(),
        "suit_led_log_loss": -np.log(expected.policy[rows, leads.led]).mean(),
        "best_suit_named": leads.best[rows, expected.best.argmax(1)].mean(),
        "support_variance_explained": 1
        - (leads.support - expected.support).var() / leads.support.var(),
    }
    return {name: round(float(score), 4) for name, score in scores.items()}
