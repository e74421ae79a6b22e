"""Training the trick predictor, and measuring its accuracy and its speed."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path
from statistics import median

import click
import numpy as np
from numpy.typing import NDArray

from assistant.advice.prediction import predict
from assistant.bridge import Deal, Strain
from assistant.errors import IncompleteError, KibitzError
from lab import options
from lab.labels import LabelFile, deals_of, training_files, training_tables
from models.training.trick_lessons import Examples, Lessons
from models.tricks.features import NOTRUMP, holders_of
from models.tricks.net import ARCHITECTURE, TrickNet, load_trick_net, median_tricks
from models.weights import Floats, Weights, WeightsError, save_weights
from tui.cli.arguments import json_option
from tui.cli.reporting import emit, progress_bar, show

_BOOK = 6
_CALIBRATION_BINS = 20
_TEMPERATURES = [twentieths / 20 for twentieths in range(10, 61)]
_CHECKPOINT_EVERY = 500  # batches
_RACED_AT_ONCE = 40  # the most that the solver takes, and so its best case
_MEASURES = {
    "deals": ("Unseen deals", ",d"),
    "deals_with_leads": ("Unseen deals with every lead valued", ",d"),
    "exact_suit": ("Exact, suit contracts", ".1%"),
    "exact_notrump": ("Exact, notrump", ".1%"),
    "within_one_suit": ("Within one trick, suit contracts", ".2%"),
    "within_one_notrump": ("Within one trick, notrump", ".2%"),
    "calibration_error": ('Calibration error of "makes"', ".2%"),
    "calibration_error_in_doubt": ("  where the chance is 5% to 95%", ".2%"),
    "safe_lead": ("The favourite lead gives away no trick", ".1%"),
    "safe_lead_against_contracts": ("  where declarer has seven tricks or more", ".1%"),
    "safe_lead_at_random": ("A random lead gives away no trick", ".1%"),
    "net_tables_per_second": ("Tables a second, net", ",.0f"),
    "solver_tables_per_second": ("Tables a second, solver", ".2f"),
    "times_faster": ("Times faster than the solver", ",.0f"),
    "one_deal_milliseconds": ("One deal, warm, in milliseconds", ".1f"),
}


@click.command()
@options.labels
@options.output
@options.solved
@click.option("--batches", type=click.IntRange(min=1), help="[default: the shipped net's]")
@options.number("--seed", 0, least=0)
@options.threads
def train_tricks(
    labels: Path,
    output: Path,
    solved: tuple[Path, ...],
    batches: int | None,
    seed: int,
    threads: int,
) -> None:
    """Train the trick predictor on a folder of solved deals, and write its weights.

    An interrupted run carries on from its checkpoint. It needs PyTorch.

    \b
    kibitz-lab train-tricks labels/ -o tricks.npz
    """
    with options.needing_torch():
        import torch

        from models.training.trick_trainer import Recipe, Trainer

    tables, leads = _held_out(labels, "validation")
    lessons, sources = _lessons(labels, solved)
    recipe = Recipe(seed=seed, batches=batches or Recipe.batches)
    trainer, checkpoint = Trainer(recipe, lessons), output.with_suffix(".checkpoint")
    output.parent.mkdir(parents=True, exist_ok=True)
    if checkpoint.exists():
        try:
            trainer.resume(checkpoint)
        except WeightsError as error:
            raise KibitzError(str(error)) from error
    torch.set_num_threads(threads)
    with progress_bar("Training") as advance:
        for _ in trainer.run():
            if trainer.done % _CHECKPOINT_EVERY == 0:
                trainer.save(checkpoint)
            advance(trainer.done / recipe.batches)

    # Calibrated and scored at the precision at which it is stored.
    arrays = {name: a.astype(np.float16).astype(np.float32) for name, a in trainer.arrays().items()}
    card = {**asdict(recipe), "deals": sources}
    cards, truth = tables.read()
    chances = TrickNet(Weights(arrays, card)).tables(holders_of(cards))
    kinds = slice(NOTRUMP), NOTRUMP
    card["temperatures"] = [best_temperature(chances[:, kind], truth[:, kind]) for kind in kinds]
    scores = _net_scores(TrickNet(Weights(arrays, card)), tables, leads)
    save_weights(output, ARCHITECTURE, arrays, {**card, "validation": scores})
    checkpoint.unlink(missing_ok=True)
    _show("On the validation deals", scores)


def _lessons(labels: Path, solved: Sequence[Path]) -> tuple[Lessons, dict[str, int]]:
    """All but the held-out series, with the number of deals that each file gave."""
    tables, leads, endings = list[Examples](), list[Examples](), list[Examples]()
    sources = {}
    for name, cards, tricks in training_tables(labels, solved):
        sources[name] = len(cards)
        tables.append(Examples.of_tables(cards, tricks))
    for file in training_files(labels):
        if file.has_leads:
            cards, tricks = file.read()
            sources[file.path.name] = len(cards)
            (leads if file.size == 13 else endings).append(Examples.of_leads(cards, tricks))
    if not tables and not leads:
        raise IncompleteError(f"{labels} has no whole deals to train on; see `kibitz-lab labels`.")
    pools = (Examples.join(parts) if parts else None for parts in (tables, leads, endings))
    return Lessons(*pools), sources


@click.command()
@options.labels
@options.number(
    "--timed", 200, "How many of the deals to time. The solver does about four a second."
)
@json_option
def bench_tricks(labels: Path, timed: int, as_json: bool) -> None:
    """Measure the trick predictor on the test deals, and race it against the solver.

    Speeds are per second of processor time.

    \b
    kibitz-lab bench-tricks labels/
    """
    from assistant.solver.dds import solve_tables, use_threads  # endplay takes seconds to load

    tables, leads = _held_out(labels, "test")
    deals = deals_of(tables.read(most=timed)[0])
    use_threads(1)
    predict(deals[:1])  # loads the weights

    def net_seconds(some: Sequence[Deal]) -> float:
        return options.processor_seconds(partial(predict, some), 10)  # once is too short to time

    solver = net = 0.0
    for start in options.tracked("Timing", range(0, len(deals), _RACED_AT_ONCE)):
        some = deals[start : start + _RACED_AT_ONCE]
        solver += options.processor_seconds(partial(solve_tables, some))
        net += net_seconds(some)
    results = {
        "deals": tables.count,
        "deals_with_leads": leads.count,
        **_net_scores(load_trick_net(), tables, leads),
        "net_tables_per_second": len(deals) / net,
        "solver_tables_per_second": len(deals) / solver,
        "times_faster": solver / net,
        "one_deal_milliseconds": 1000 * median(net_seconds([deal]) for deal in deals[:20]),
    }
    if as_json:
        emit(results)
    else:
        _show("On the test deals", results)


def _held_out(labels: Path, series: str) -> list[LabelFile]:
    """Its tables and its leads."""
    files = [LabelFile.at(labels / f"{series}.{kind}") for kind in ("tables", "leads13")]
    for file in files:
        file.read(most=1)  # fail now, not after the long work
    return files


def _show(title: str, values: Mapping[str, float]) -> None:
    table = options.figures(title, "")
    for name, value in values.items():
        label, spec = _MEASURES[name]
        table.add_row(label, format(value, spec))
    show(table)


def table_scores(chances: Floats, tables: NDArray[np.int8]) -> dict[str, float]:
    """Score [deal, strain, declarer, n] chances of more than `n` tricks against the solver."""
    misses = np.abs(median_tricks(chances) - tables)
    suit, notrump = misses[:, : Strain.NOTRUMP], misses[:, Strain.NOTRUMP]
    claimed, made = chances[..., _BOOK:], tables[..., None] > np.arange(_BOOK, 13)
    in_doubt = (claimed > 0.05) & (claimed < 0.95)
    return {
        "exact_suit": float(np.mean(suit == 0)),
        "exact_notrump": float(np.mean(notrump == 0)),
        "within_one_suit": float(np.mean(suit <= 1)),
        "within_one_notrump": float(np.mean(notrump <= 1)),
        "calibration_error": calibration_error(claimed, made),
        # Most contracts are plainly on or off, which flatters the figure above.
        "calibration_error_in_doubt": calibration_error(claimed[in_doubt], made[in_doubt]),
    }


def calibration_error(claimed: Floats, happened: NDArray[np.bool_]) -> float:
    """The mean gap between a stated chance and how often such claims come true."""
    bins = np.minimum(claimed * _CALIBRATION_BINS, _CALIBRATION_BINS - 1).astype(int).ravel()
    gaps = np.bincount(bins, weights=(claimed - happened).ravel())
    return float(np.abs(gaps).sum() / max(claimed.size, 1))


def best_temperature(chances: Floats, tables: NDArray[np.int8]) -> float:
    """What to divide the log-odds by, for the least surprise at these results.

    A net is too sure of itself on new deals, having seen its training deals many times.
    """
    happened = tables[..., None] > np.arange(13)
    of_outcome = np.where(happened, chances, 1 - chances).clip(1e-6)
    of_outcome = of_outcome[of_outcome < 1]  # float32 has lost the odds of a certainty
    log_odds = np.log(of_outcome / (1 - of_outcome))
    return min(_TEMPERATURES, key=lambda heat: np.logaddexp(0, -log_odds / heat).sum())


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


def _net_scores(net: TrickNet, tables: LabelFile, leads: LabelFile) -> dict[str, float]:
    """Every figure is a fraction of 1."""
    cards, truth = tables.read()
    return table_scores(net.tables(holders_of(cards)), truth) | lead_scores(net, leads)
