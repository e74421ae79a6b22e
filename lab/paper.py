"""The paper's experiment, rerun over several seeds and scored on unseen deals as well."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from itertools import islice, product
from pathlib import Path

import click
import numpy as np

from assistant.errors import IncompleteError
from lab import options
from lab.labels import Cards, LabelFile, Tricks, training_tables
from models.blas import one_thread
from models.paper import ARCHITECTURE, KINDS, Design, PaperNet, as_output
from models.training import paper as training
from models.training.paper import Backprop, Rprop, Rule
from models.tricks.features import NOTRUMP, holders_of
from models.weights import Floats, save_weights
from tui.cli.arguments import FILE
from tui.cli.reporting import show

_CURVE_POINTS = 20
_COLOURS = "black", "#0072b2", "#e69f00", "#cc79a7"  # the colour-blind can tell these apart


@dataclass(frozen=True)
class Variant:
    name: str
    design: Design
    rule: Callable[[], Rule] = Rprop


BASE = Variant("52-26-1, tanh, Rprop", Design())
BAMBERGER = Variant("Bamberger points", Design(points="bamberger"))
COMPARISONS = {
    # Each rate of back-propagation is the one, of three tried, with the least training error.
    "Rule and activation": (
        Variant("Log-sigmoid", Design(activation="logsig")),
        Variant("Back-propagation", Design(), partial(Backprop, 0.6)),
        Variant(
            "Log-sigmoid, back-propagation", Design(activation="logsig"), partial(Backprop, 0.1)
        ),
    ),
    "Size": (
        Variant("25 hidden units", Design(hidden=25)),
        Variant("27 hidden units", Design(hidden=27)),
    ),
    "Points as inputs": (Variant("Work points", Design(points="work")), BAMBERGER),
}
"""Variants are named for how they differ from `BASE`."""
VARIANTS = (BASE, *(variant for group in COMPARISONS.values() for variant in group))


@dataclass(frozen=True)
class Trial:
    """One net as it ended, with its mean squared errors in tricks after each of `epochs`."""

    net: PaperNet
    epochs: list[int]
    trained: list[float]
    unseen: list[float]
    exact: float
    """The share of unseen results that it names in the end."""


Trials = Mapping[tuple[str, Variant], Sequence[Trial]]
"""For each kind of contract and variant, in order of their seeds."""


@click.command()
@options.labels
@options.solved
@options.number("--deals", 5000)
@options.number("--epochs", 300)
@options.number("--seeds", 3, least=2)
@click.option("--plot", type=FILE, help="Draw the learning curves in this .png or .svg file.")
@click.option("--output", "-o", type=FILE, help="Save the nets with Bamberger points here.")
def paper(
    labels: Path,
    solved: tuple[Path, ...],
    deals: int,
    epochs: int,
    seeds: int,
    plot: Path | None,
    output: Path | None,
) -> None:
    """Train the paper's 52-26-1 net in each of its variants, and compare them.

    \b
    kibitz-lab paper labels/ --plot curves.png
    """
    if plot and plot.suffix.lower() not in (".png", ".svg"):
        raise click.BadParameter("it must end in .png or .svg.", param_hint="--plot")
    # The solved texts come first, so that the results stay put as the labels grow.
    files = list(training_tables(labels, solved))[::-1]
    if (found := sum(len(cards) for _, cards, _ in files)) < deals:
        raise IncompleteError(
            f"This needs {deals:,} solved deals and has {found:,}; see `kibitz-lab labels`."
        )
    names, cards, tables = zip(*files, strict=True)
    seen = np.concatenate(cards)[:deals], np.concatenate(tables)[:deals]
    unseen = LabelFile.at(labels / "test.tables").read()
    trials = defaultdict(list)
    plan = list(product(KINDS, VARIANTS, range(seeds)))
    for kind, variant, seed in options.tracked("Training", plan):
        trials[kind, variant].append(train(kind, variant, seen, unseen, epochs, seed))

    table = options.figures("Contracts, variant", "Error, trained", "Error, unseen", "Exact (%)")
    for (kind, variant), runs in trials.items():
        ends = np.array([(run.trained[-1], run.unseen[-1], 100 * run.exact) for run in runs])
        spreads = map("{0:.{2}f} ± {1:.{2}f}".format, ends.mean(0), ends.std(0, ddof=1), (3, 3, 1))
        table.add_row(f"{kind}, {variant.name}", *spreads)
    show(table, f"Mean ± standard deviation over {seeds} seeds. Errors are in tricks squared.")
    if plot:
        _plot(trials, f"The paper's net on {deals:,} training deals, mean of {seeds} seeds", plot)
    if output:
        _save(trials, {"deals": deals, "taken_in_order_from": names, "epochs": epochs}, output)


@one_thread()
def train(
    kind: str,
    variant: Variant,
    seen: tuple[Cards, Tricks],
    unseen: tuple[Cards, Tricks],
    epochs: int,
    seed: int,
) -> Trial:
    inputs, tricks = _patterns(variant.design, kind, *seen)
    new_inputs, new_tricks = _patterns(variant.design, kind, *unseen)
    start = training.untrained(variant.design, inputs.shape[1], seed)
    history = training.epochs(start, variant.rule(), inputs, as_output(tricks))
    nets = list(islice(history, epochs + 1))
    marks = sorted({round(mark) for mark in np.geomspace(1, epochs, _CURVE_POINTS)})

    def errors(inputs: Floats, truth: Tricks) -> list[float]:
        return [float(np.mean((nets[mark].tricks(inputs) - truth) ** 2)) for mark in marks]

    exact = float(np.mean(nets[-1].tricks(new_inputs).round().clip(0, 13) == new_tricks))
    return Trial(nets[-1], marks, errors(inputs, tricks), errors(new_inputs, new_tricks), exact)


def _patterns(design: Design, kind: str, cards: Cards, tables: Tricks) -> tuple[Floats, Tricks]:
    """Every declarer in every strain of this kind: sixteen or four patterns for each deal."""
    holders, strains = holders_of(cards), range(NOTRUMP) if kind == "suit" else [NOTRUMP]
    inputs = [design.encode(holders, np.full(len(cards), strain)) for strain in strains]
    return np.concatenate(inputs), np.concatenate([tables[:, s].ravel() for s in strains])


def _save(trials: Trials, card: Mapping[str, object], path: Path) -> None:
    """Write the first seed's nets of the variant that the paper recommends."""
    best = {kind: trials[kind, BAMBERGER][0] for kind in KINDS}
    arrays = {f"{k}.{name}": w for k, t in best.items() for name, w in t.net.weights.items()}
    card = {
        **card,
        "design": asdict(BAMBERGER.design),
        "seed": 0,
        # A logistic curve of sharpness s has the variance π² / 3s².
        "sharpness": {k: np.pi / (3 * t.trained[-1]) ** 0.5 for k, t in best.items()},
        "test": {k: {"squared_error": t.unseen[-1], "exact": t.exact} for k, t in best.items()},
    }
    save_weights(path, ARCHITECTURE, arrays, card)


def _plot(trials: Trials, title: str, path: Path) -> None:
    """A row for each kind of contract, and a column for each comparison."""
    from matplotlib.figure import Figure
    from matplotlib.ticker import LogLocator, MaxNLocator

    figure = Figure(figsize=(12, 7.5), layout="constrained")
    figure.suptitle(f"{title}\nSolid: unseen deals. Dashed: training deals. Scales differ.")
    panels = figure.subplots(len(KINDS), len(COMPARISONS), sharex="col")
    for panel, (kind, subject) in zip(panels.flat, product(KINDS, COMPARISONS), strict=True):
        # Nets that learn by the same rule fall together at first, so only the rest is drawn.
        alike = all(variant.rule is BASE.rule for variant in COMPARISONS[subject])
        for variant, colour in zip((BASE, *COMPARISONS[subject]), _COLOURS, strict=False):
            runs = trials[kind, variant]
            means = np.mean([(run.epochs, run.trained, run.unseen) for run in runs], axis=0)
            epochs, trained, unseen = means[:, means.shape[1] // 3 * alike :]
            panel.loglog(epochs, unseen, color=colour, label=variant.name)
            panel.loglog(epochs, trained, "--", color=colour, linewidth=1)
        panel.set(title=f"{subject}: {kind} contracts", ylabel="Mean squared error (tricks²)")
        panel.xaxis.set(major_locator=LogLocator(subs=(1, 3)), major_formatter="{x:g}")
        ticks = MaxNLocator(steps=[1, 2, 5, 10]) if alike else LogLocator(subs=(1, 1.5, 2, 3, 5))
        panel.yaxis.set(major_locator=ticks, major_formatter="{x:g}")
        panel.minorticks_off()
        panel.grid(alpha=0.3)
    for panel in panels[-1]:
        panel.set_xlabel("Epochs")
        panel.legend(loc="upper center", bbox_to_anchor=(0.5, -0.17), frameon=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path, dpi=110)
