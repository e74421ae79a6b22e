"""`kibitz-lab` commands that measure the engine's advice."""

from __future__ import annotations

import asyncio
from pathlib import Path

import click

from assistant import Engine
from assistant.solver import SolverPool
from lab.commands import options
from tui.cli.arguments import with_engine
from tui.cli.reporting import progress_bar, show
from tui.views import answers


@click.command()
@options.archives_argument
@click.option(
    "--solved",
    type=options.EXISTING,
    multiple=True,
    help="Solved deals that the trick net trained on, to leave out.",
)
@click.option("--boards", default=2000, show_default=True, type=click.IntRange(1))
@click.option("--layouts", default=1000, show_default=True, type=click.IntRange(10))
@click.option("--bias-boards", default=40, show_default=True, type=click.IntRange(1))
@options.seed_option
def check_advice(
    archives: tuple[Path, ...],
    solved: tuple[Path, ...],
    boards: int,
    layouts: int,
    bias_boards: int,
    seed: int,
) -> None:
    """Set the advised leads beside those made at the table, on deals that no net saw.

    \b
    kibitz-lab check-advice championships/ --boards 200
    """
    from assistant.bridge import Board
    from assistant.dealing.layouts import deal_hash
    from lab import advice_trials, labels
    from lab.archive import unseen_boards

    deals = (deal for path in solved for deal in labels.deals_of(labels.read_solved(path)[0]))
    seen = {deal_hash(deal.whole_hands()) for deal in deals}

    def wanted(board: Board) -> bool:
        return bool(board.play) and deal_hash(board.deal.whole_hands()) not in seen

    with options.reading_bar() as on_progress:
        unseen = unseen_boards(archives, boards, seed, on_progress, wanted)

    async def measure() -> None:
        async with SolverPool() as solvers:
            with progress_bar("Advising") as advance:
                found = await advice_trials.compare_leads(unseen, solvers, layouts, advance)
            click.echo(f"Tricks given away on each of {found.boards:,} boards:")
            for name, lost, safe in (
                ("advised", found.advised, found.advised_safe),
                ("at the table", found.at_table, found.at_table_safe),
            ):
                click.echo(f"  {name}: {lost.mean:.3f} ± {lost.error:.3f}; none on {safe:.1%}")
            click.echo(f"  difference: {found.difference.mean:+.3f} ± {found.difference.error:.3f}")
            with progress_bar("Solving") as advance:
                bias = await advice_trials.net_bias(unseen[:bias_boards], solvers, advance)
            click.echo(f"The net's bias within a problem: {bias:.3f} standard deviations")

    asyncio.run(measure())


@click.command()
@click.option("--layouts", default=2000, show_default=True, type=click.IntRange(10))
@click.option("--only", default="", help="Studies whose source has this text.")
@with_engine
async def check_published(engine: Engine, layouts: int, only: str) -> None:
    """Repeat published simulations, solving every layout.

    \b
    kibitz-lab check-published --layouts 500
    """
    from lab.published import STUDIES

    for study in (each for each in STUDIES if only in each.source):
        conversation = engine.conversation([study.board], seconds=float("inf"), layouts=layouts)
        answer = await conversation.ask(study.question)
        show(study.source, f"Published: {study.published}", answers.words(answer), "")


@click.command()
@click.option("--layouts", default=1000, show_default=True, type=click.IntRange(10))
@click.option("--tables", default=160, show_default=True, type=click.IntRange(4))
def bench_analysis(layouts: int, tables: int) -> None:
    """Time the first lead answer, and exact tables in bulk, against endplay.

    \b
    kibitz-lab bench-analysis --tables 40
    """
    from lab import analysis_benchmark

    async def measure() -> None:
        lead = await analysis_benchmark.first_lead_answer(layouts)
        click.echo(
            f"First lead answer over {layouts:,} layouts: {lead.ours:.2f} s against "
            f"{lead.endplays:.1f} s, {lead.endplays / lead.ours:.1f} times as fast"
        )
        async with SolverPool() as solvers:
            bulk = await analysis_benchmark.bulk_tables(tables, solvers)
        click.echo(
            f"{tables:,} exact tables: {bulk.ours:.1f} s against {bulk.endplays:.1f} s, "
            f"{bulk.ours / bulk.endplays:.2f} times endplay's time"
        )

    asyncio.run(measure())
