"""Training the trick predictor."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

import click

from assistant.bridge import STRAINS
from assistant.errors import IncompleteError, KibitzError
from lab import options, play_labels
from lab.archive import bid_boards
from lab.labels import training_files, training_tables
from lab.tricks import decks, scores
from lab.tricks.positions import from_plays
from models.training.trick_lessons import Examples, Lesson, lessons
from models.tricks.net import ARCHITECTURE, TrickNet
from models.weights import Weights, WeightsError, load_weights, save_weights
from tui.cli.reporting import progress_bar, show

_CHECKPOINT_EVERY = 500  # batches


@click.command()
@options.labels
@options.output
@options.solved
@click.option(
    "--played",
    type=options.EXISTING,
    multiple=True,
    help="Records of the plays that LABELS has solved, to learn the middle of a hand from.",
)
@click.option(
    "--dds-hands", type=options.FOLDER, help="DDS's own folder of solved deals, to learn from too."
)
@click.option("--start", type=options.EXISTING, help="Weights to train further.")
@click.option("--batches", type=click.IntRange(min=1), help="[default: the shipped net's]")
@options.number("--seed", 0, least=0)
@options.threads
def train_tricks(
    labels: Path,
    output: Path,
    solved: tuple[Path, ...],
    played: tuple[Path, ...],
    dds_hands: Path | None,
    start: Path | None,
    batches: int | None,
    seed: int,
    threads: int,
) -> None:
    """Train the trick predictor on a folder of solved deals, and write its weights.

    An interrupted run carries on from its checkpoint, with any labels that have been added. It
    needs PyTorch.

    \b
    kibitz-lab train-tricks labels/ -o tricks.npz
    """
    with options.needing_torch():
        import torch

        from models.training.trick_trainer import FURTHER, Recipe, Trainer

    tables, leads = scores.held_out(labels, "validation")
    syllabus, sources = _syllabus(labels, solved, played, dds_hands)
    usual = FURTHER if start else Recipe()
    recipe = replace(usual, seed=seed, batches=batches or usual.batches)
    checkpoint = output.with_suffix(".checkpoint")
    output.parent.mkdir(parents=True, exist_ok=True)
    try:
        earlier = load_weights(start, ARCHITECTURE) if start else None
        trainer = Trainer(recipe, syllabus, earlier.arrays if earlier else None)
        if checkpoint.exists():
            trainer.resume(checkpoint)
    except WeightsError as error:
        raise KibitzError(str(error)) from error
    torch.set_num_threads(threads)
    with progress_bar("Training") as advance:
        for _ in trainer.run():
            if trainer.done % _CHECKPOINT_EVERY == 0:
                trainer.save(checkpoint)
            advance(trainer.done / recipe.batches)

    card = {**asdict(recipe), "deals": sources, "start": earlier and earlier.card}
    weights = scores.calibrated(Weights(trainer.arrays(), card), tables)
    found = scores.net_scores(TrickNet(weights), tables, leads)
    save_weights(output, ARCHITECTURE, weights.arrays, {**weights.card, "validation": found})
    checkpoint.unlink(missing_ok=True)
    show(options.listed("On the validation deals", found, scores.LABELS))


def _syllabus(
    labels: Path, solved: Sequence[Path], played: Sequence[Path], dds_hands: Path | None
) -> tuple[list[Lesson], dict[str, int]]:
    """All but the held-out series, with the number of deals that each file gave."""
    tables, leads, sources = list[Examples](), list[Examples](), {}
    for name, cards, tricks in training_tables(labels, solved):
        sources[name] = len(cards)
        tables.append(Examples.of_tables(cards, tricks))
    if dds_hands:
        at_random = decks.random_tables(dds_hands)
        from_play, openings = decks.played_tables_and_leads(dds_hands)
        sources["DDS's tables"] = (len(at_random) + len(from_play)) // len(STRAINS)
        sources["DDS's opening leads"] = len(openings)
        tables += [at_random, from_play]
        leads.append(openings)
    for file in training_files(labels):
        if file.has_leads:
            sources[file.path.name] = file.count
            leads.append(Examples.of_leads(*file.read()))
    if played and (positions := from_plays(bid_boards(played), play_labels.read_all(labels))):
        sources["positions in plays"] = len(positions)
        leads.append(positions)
    if not tables:
        raise IncompleteError(f"{labels} has no tables to train on; see `kibitz-lab labels`.")
    return lessons(Examples.join(tables), Examples.join(leads) if leads else None), sources
