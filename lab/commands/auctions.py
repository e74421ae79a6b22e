"""`kibitz-lab` commands that train and measure the auction reader."""

from __future__ import annotations

from pathlib import Path

import click
from rich.table import Table

from lab.commands import options
from tui.cli.reporting import progress_bar, show


@click.command()
@options.archives_argument
@options.output_option
@options.origin_option
@click.option("--steps", default=20_000, show_default=True, type=click.IntRange(20))
@options.seed_option
def train_inference(
    archives: tuple[Path, ...], output: Path, origin: str, steps: int, seed: int
) -> None:
    """Train the net that infers hidden hands from an auction.

    \b
    kibitz-lab train-inference championships/ -o hidden-hands.npz --origin BBO
    """
    from lab.archive import bid_boards

    with options.needing_torch():
        from lab import auction_training
    with options.reading_bar() as on_progress:
        auctions = auction_training.Auctions.of(bid_boards(archives, on_progress))
    with progress_bar("Training") as advance:
        auction_training.train_reader(
            auctions, output, origin=origin, steps=steps, seed=seed, on_progress=advance
        )


@click.command()
@options.archives_argument
@options.weights_option
@click.option("--boards", default=10_000, show_default=True, type=click.IntRange(1))
@options.seed_option
def check_inference(
    archives: tuple[Path, ...], weights: Path | None, boards: int, seed: int
) -> None:
    """Measure how often the stated ranges hold, on deals that the net never saw.

    \b
    kibitz-lab check-inference championships/
    """
    from assistant.human.auction_reader import SHIPPED_READER, AuctionReader
    from lab import inference_trials
    from lab.archive import unseen_boards

    with options.reading_bar() as on_progress:
        unseen = unseen_boards(archives, boards, seed, on_progress)
    with progress_bar("Checking") as advance:
        found = inference_trials.check_inference(
            unseen, AuctionReader.load(weights or SHIPPED_READER), seed, advance
        )
    table = Table("Ranges", "Count", "Stated", "Held", "Mean width", box=None)
    for kind, each in found.items():
        shares = (f"{share:.1%}" for share in (each.stated, each.held))
        table.add_row(kind, f"{each.ranges:,}", *shares, f"{each.width:.1f}")
    show(table)
