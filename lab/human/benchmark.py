"""The one benchmark of advice."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from pathlib import Path

import click

from assistant.bridge import Deal, TrickTable
from assistant.human.systems import System
from lab import options
from lab.archive import unseen_boards
from lab.human import measures
from lab.human.measures import Figure
from lab.human.results import chances_at_the_table
from lab.labels import deals_of, read_solved
from lab.suits import check_suits

_PARTS = ("calls", "textbook", "robots", "cards", "chances", "suits", "waits")
_ALL = 10**9


@click.command()
@options.archives
@options.solved
@click.option("--textbook", type=options.EXISTING, help="Hands with their Standard American calls.")
@click.option("--only", type=click.Choice(_PARTS), multiple=True, help="Leave out the other parts.")
@options.number("--boards", 2000, "For the calls, and for the robots' contracts.")
@options.number("--contracts", 4000, "For the chances at the table.")
@options.number("--cards", 2000, "Turns at which some card would cost a trick.")
@click.option("--seconds", default=0.3, show_default=True, help="To think about each card.")
@options.seed
def bench_advice(
    archives: tuple[Path, ...],
    solved: tuple[Path, ...],
    textbook: Path | None,
    only: tuple[str, ...],
    boards: int,
    contracts: int,
    cards: int,
    seconds: float,
    seed: int,
) -> None:
    """Measure the advice on calls, cards, contracts and suits, on deals that the model never saw.

    Calls and cards are asked of the `kibitz` command. Par needs the deals' --solved tables.

    \b
    kibitz-lab bench-advice championships/ --solved tables.txt.xz
    """
    unseen = unseen_boards(archives, _ALL, seed)
    tables = _tables(solved)
    with_par = [board for board in unseen if board.deal in tables and board.vulnerability][:boards]
    unsolved = [board for board in unseen if board.deal not in tables]  # the trick net saw those
    systems = (System.STANDARD, System.EXPERTS)
    parts: dict[str, Callable[[], Iterator[Figure]]] = {
        "calls": lambda: measures.experts_calls(unseen[:boards]),
        "cards": lambda: measures.costly_cards(unsolved, cards, seconds, seed),
        "chances": lambda: chances_at_the_table(unsolved, contracts),
        "suits": lambda: _suits(seed),
        "waits": lambda: measures.waits(unseen),
    }
    if textbook:
        parts["textbook"] = lambda: measures.textbook_calls(textbook)
    if with_par:
        parts["robots"] = lambda: measures.robots_contracts(with_par, tables, systems)
    for part in only or _PARTS:
        if part not in parts:
            click.echo(f"{part.title()}: left out, for want of --textbook or --solved.")
        for title, figure, count in parts.get(part, tuple)():
            click.echo(f"{title}: {figure} (of {count:,})")


def _tables(paths: tuple[Path, ...]) -> dict[Deal, TrickTable]:
    return {
        deal: TrickTable(tuple(table.ravel().tolist()))
        for cards, tricks in map(read_solved, paths)
        for deal, table in zip(deals_of(cards), tricks, strict=True)
    }


def _suits(seed: int) -> Iterator[Figure]:
    found = check_suits(seed=seed)
    for peer, each in ("brute force", found.brute_force), ("published tables", found.published):
        yield f"Suits that agree with {peer}", str(each.agreed), each.combinations
    times = f"{found.median_seconds:.2f} s at the median, {found.slowest_seconds:.2f} s at most"
    yield "One suit", f"{times}, {found.refused} refused", found.timed
