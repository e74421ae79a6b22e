"""What the lab's commands share."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator
from pathlib import Path

import click

from assistant import KibitzError
from tui.cli.arguments import FILE
from tui.cli.reporting import progress_bar

EXISTING = click.Path(exists=True, path_type=Path)

archives_argument = click.argument("archives", nargs=-1, required=True, type=EXISTING)
seed_option = click.option("--seed", default=1, show_default=True, type=click.IntRange(0))
output_option = click.option("--output", "-o", required=True, type=FILE, help="The file to write.")
origin_option = click.option(
    "--origin", required=True, help="What the archives are, for the model card."
)
weights_option = click.option("--weights", type=EXISTING, help="Instead of the shipped ones.")


@contextlib.contextmanager
def reading_bar() -> Iterator[Callable[[int, int], None]]:
    with progress_bar("Reading") as advance:
        yield lambda done, total: advance(done / total if total else None)


@contextlib.contextmanager
def needing_torch() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise KibitzError(
            "Training needs PyTorch: install Kibitz with its 'train' extra."
        ) from error
