"""`kibitz-lab bench-readers`."""

from pathlib import Path

import click

from lab.reader_benchmark import compare_readers


@click.command()
@click.argument("source", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--boards",
    type=click.IntRange(min=1),
    default=5000,
    show_default=True,
    help="How many boards to time.",
)
def bench_readers(source: Path, boards: int) -> None:
    """Time our LIN reader against endplay's, on the boards of SOURCE.

    \b
    kibitz-lab bench-readers championships.lin.xz
    """
    speeds = compare_readers(source, boards)
    click.echo(f"{speeds.boards:,} boards, best of three rounds of processor time")
    click.echo(f"Kibitz, with legality checked: {speeds.kibitz:,.0f} boards/s")
    click.echo(f"endplay:                       {speeds.endplay:,.0f} boards/s")
    click.echo(f"Kibitz is {speeds.ratio:.1f} times as fast.")
