"""The lab's command that makes records for a double-blind experiment."""

from __future__ import annotations

import json
from pathlib import Path

import click

from assistant.collusion.reports import Detector
from lab.commands import options
from tui.cli.arguments import FILE


@click.command()
@options.archives_argument
@click.option("--output", "-o", required=True, type=FILE, help="The records, as JSON Lines.")
@click.option("--key", required=True, type=FILE, help="Who is what. Keep it from the judges.")
@click.option("--detector", default="lead", type=click.Choice(list(map(str, Detector))))
@click.option("--rate", default=0.5, show_default=True, type=click.FloatRange(0, 1))
@click.option("--plausibly", is_flag=True, help="Cheat only by what the field also does.")
@click.option("--after", default=0, type=click.IntRange(0), help="Honest boards at first.")
@click.option("--honest", default=8, show_default=True, type=click.IntRange(0))
@click.option("--cheats", default=2, show_default=True, type=click.IntRange(0))
@click.option("--decoys", default=2, show_default=True, type=click.IntRange(0))
@click.option("--boards", default=500, show_default=True, type=click.IntRange(2), help="A pair.")
@options.seed_option
def plant(
    archives: tuple[Path, ...],
    output: Path,
    key: Path,
    detector: str,
    rate: float,
    plausibly: bool,
    after: int,
    honest: int,
    cheats: int,
    decoys: int,
    boards: int,
    seed: int,
) -> None:
    """Deal real boards to made-up pairs, and make some of the pairs cheat.

    \b
    kibitz-lab plant archive/ --detector bid -o blind.jsonl --key key.json
    """
    import numpy as np

    from assistant.collusion.screen import Screen
    from assistant.formats import jsonl
    from lab.screen import planting
    from lab.screen.cheats import Cheat
    from lab.screen.corpus import sample_boards
    from lab.screen.planting import Role

    random, cheat = np.random.default_rng(seed), Cheat(Detector(detector), rate, plausibly)
    roles = [Role.HONEST] * honest + [Role.CHEAT] * cheats + [Role.DECOY] * decoys
    random.shuffle(roles)
    with options.reading_bar() as on_progress:
        real = sample_boards(archives, boards * len(roles), seed, on_progress)
    pairs = [planting.Plant((f"{n}-north", f"{n}-south"), r, after) for n, r in enumerate(roles, 1)]
    with output.open("w", encoding="utf-8") as file:
        for place, pair in enumerate(pairs):
            played = planting.plant(pair, real[place :: len(pairs)], cheat, Screen.load(), random)
            file.writelines(jsonl.encode(board) + "\n" for board in played)
    answers = [{"players": pair.names, "role": pair.role} for pair in pairs]
    key.write_text(json.dumps({"cheat": str(cheat), "pairs": answers}, indent=1), encoding="utf-8")
    click.echo(f"Wrote {len(real):,} boards of {len(pairs)} pairs to {output}.")
