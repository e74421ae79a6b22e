"""Reading the evidence: the list of suspects, and one pair's or player's dossier."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from assistant import Engine
from assistant.club import Selection
from assistant.collusion import Detector
from tui.cli.arguments import club_option, json_option, with_engine
from tui.cli.directing import records
from tui.cli.directing.options import WORDS, selecting
from tui.cli.reporting import emit, show


@click.command()
@club_option
@click.option("--all", "everyone", is_flag=True, help="Not only those at watch or review.")
@click.option("--players", is_flag=True, help="Single players, over all their partners.")
@json_option
@selecting
@with_engine
async def suspects(
    engine: Engine, db: Path | None, everyone: bool, players: bool, as_json: bool, within: Selection
) -> None:
    """List the pairs whose boards deserve a look, most suspicious first.

    \b
    kibitz suspects --db club.db
    kibitz suspects --all --since 2026-01-01 --json
    """
    club = engine.club(db)
    report = await (club.players(within) if players else club.suspects(within))
    if as_json:
        for standing in report.standings if everyone else report.flagged:
            emit(records.standing(standing))
    else:
        from tui.views import suspicion

        show(*suspicion.listing(report, within, everyone=everyone, players=players))


def _dossier_options(command: Callable[..., None]) -> Callable[..., None]:
    boards = click.option(
        "--boards",
        type=click.IntRange(0, 1_000_000),
        default=3,
        metavar="N",
        show_default=True,
        help="How many hits to show, and as many misses.",
    )
    detector = click.option(
        "--detector",
        type=click.Choice([str(each) for each in Detector]),
        help="Whose hits and misses. By default, the one that has found most.",
    )
    return club_option(boards(detector(json_option(selecting(command)))))


@click.command()
@click.argument("players", metavar="NAME PARTNER", type=WORDS, nargs=2)
@_dossier_options
@with_engine
async def pair(engine: Engine, players: Sequence[str], **options: Any) -> None:
    """Show a pair's evidence, and the boards behind it.

    \b
    kibitz pair Rook Flint
    kibitz pair Rook Flint --event teams --detector bid --boards 10
    """
    await _show_dossier(engine, players, **options)


@click.command()
@click.argument("name", type=WORDS)
@_dossier_options
@with_engine
async def player(engine: Engine, name: str, **options: Any) -> None:
    """Show the evidence of one player's own decisions, with all partners.

    \b
    kibitz player Rook --since 2026-01-01
    """
    await _show_dossier(engine, [name], **options)


async def _show_dossier(
    engine: Engine,
    players: Sequence[str],
    db: Path | None,
    boards: int,
    detector: str | None,
    as_json: bool,
    within: Selection,
) -> None:
    order = Detector(detector) if detector else None
    dossier = await engine.club(db).dossier(
        *players, within=within, detector=order, hits=boards, misses=boards
    )
    if as_json:
        emit(records.dossier(dossier))
    else:
        from tui.views import dossier as view

        show(*view.dossier(dossier), *view.exhibits(dossier))
