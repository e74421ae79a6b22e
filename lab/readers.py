"""How fast LIN is read: Kibitz against endplay, on the same boards in the same run."""

from __future__ import annotations

from itertools import islice
from pathlib import Path

import click
from endplay.parsers import lin

from assistant import formats
from assistant.bridge import Board
from assistant.errors import UnreadableError
from lab import options


@click.command()
@click.argument("source", type=options.EXISTING)
@options.number("--boards", 5000, "How many boards to time.")
def bench_readers(source: Path, boards: int) -> None:
    """Time our LIN reader against endplay's, on the boards of SOURCE.

    \b
    kibitz-lab bench-readers championships.lin.xz
    """
    # One line of LIN a board is all that endplay reads. What it still refuses is left out for both.
    found = (each for each in formats.read([source]) if isinstance(each, Board))
    lines = [line for line in formats.write(islice(found, boards), "lin") if _endplay_reads(line)]
    if not lines:
        raise UnreadableError(f"{source} has no board that both readers accept.")
    upload = formats.Upload("benchmark.lin", "".join(lines).encode())
    readers = (
        lambda: sum(isinstance(each, Board) for each in formats.read([upload])),
        lambda: sum(map(_endplay_reads, lines)),
    )
    # In turns, so that a busy spell on the machine slows both.
    rounds = [list(map(options.processor_seconds, readers)) for _ in range(3)]
    ours, theirs = (len(lines) / min(seconds) for seconds in zip(*rounds, strict=True))
    click.echo(f"{len(lines):,} boards, best of three rounds of processor time")
    click.echo(f"Kibitz, with legality checked: {ours:,.0f} boards/s")
    click.echo(f"endplay:                       {theirs:,.0f} boards/s")
    click.echo(f"Kibitz is {ours / theirs:.1f} times as fast.")


def _endplay_reads(line: str) -> bool:
    try:
        return len(lin.loads(line)) == 1
    except Exception:  # its errors are of many unrelated classes
        return False
