"""The learning curves of the paper's experiment."""

from __future__ import annotations

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import NullFormatter

from lab.paper_experiment import VARIANTS, PaperExperiment
from models.paper import KINDS


def plot_learning_curves(experiment: PaperExperiment, path: Path) -> None:
    """Draw each variant's mean over the seeds, in the image format that `path` names."""
    figure = Figure(figsize=(10, 5), layout="constrained")
    panels = figure.subplots(1, 2, sharey=True)
    for panel, kind in zip(panels, KINDS, strict=True):
        for variant in VARIANTS:
            trials = experiment.trials_of(variant, kind)
            unseen = np.mean([[s.squared_error for s in t.unseen] for t in trials], axis=0)
            trained = np.mean([[s.squared_error for s in t.trained] for t in trials], axis=0)
            (line,) = panel.loglog(trials[0].epochs, unseen, label=variant.name, linewidth=1.3)
            panel.loglog(trials[0].epochs, trained, ":", color=line.get_color(), linewidth=1)
        panel.set(title=f"{kind.title()} contracts", xlabel="Epochs", ylim=(0.5, 16))
        panel.set_yticks([0.5, 1, 2, 4, 8, 16], ["0.5", "1", "2", "4", "8", "16"])
        panel.yaxis.set_minor_formatter(NullFormatter())
        panel.grid(alpha=0.3)
    panels[0].set_ylabel("Mean squared error (tricks²)")
    figure.legend(
        *panels[0].get_legend_handles_labels(),
        title="Solid: unseen deals. Dotted: training deals.",
        loc="outside lower center",
        ncols=4,
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path, dpi=100)
