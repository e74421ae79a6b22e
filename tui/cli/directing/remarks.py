"""A director's own notes on a pair or player."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import click

from assistant import Engine
from assistant.club import Dossier, Verdict
from assistant.collusion import Agreements
from tui.cli.arguments import club_option, with_engine
from tui.cli.directing.options import WORDS, players_argument
from tui.cli.reporting import say

_board_option = click.option(
    "--board",
    type=WORDS,
    required=True,
    metavar="ID",
    help="As `kibitz pair` or a case file shows.",
)


@click.command()
@click.argument("players", metavar="NAME PARTNER", type=WORDS, nargs=2)
@click.option("--system", type=WORDS, help='Their bidding system; "" clears it.')
@click.option("--carding", type=WORDS, help='Their leads, signals and discards; "" clears it.')
@club_option
@with_engine
async def declare(
    engine: Engine,
    players: tuple[str, str],
    system: str | None,
    carding: str | None,
    db: Path | None,
) -> None:
    """Record what a pair plays, so that the screen can allow for it.

    \b
    kibitz declare Rook Flint --system Precision --carding "odd-even discards"
    """
    if system is None and carding is None:
        raise click.UsageError("Give --system, --carding or both.")
    club = engine.club(db)
    before = (await club.dossier(*players)).agreements
    declared = Agreements(
        before.system if system is None else system, before.carding if carding is None else carding
    )
    await club.declare(*players, declared)
    dossier = await club.dossier(*players)
    allowed = ", ".join(detector.label.lower() for detector in dossier.excused)
    say(
        f"Recorded. Allowance is made in: {allowed}."
        if allowed
        else "Recorded. It needs no allowance."
    )
    _say_totals(dossier)


@click.command()
@players_argument
@_board_option
@click.option("--reason", type=WORDS, required=True, help="It goes into their case file.")
@club_option
@with_engine
async def dismiss(
    engine: Engine, players: Sequence[str], board: str, reason: str, db: Path | None
) -> None:
    """Leave a board out of a pair's evidence.

    \b
    kibitz dismiss Rook Flint --board 3f9a1c2e --reason "Lead entered wrongly"
    """
    club = engine.club(db)
    await club.dismiss(*players, board=board, reason=reason)
    say(f"Dismissed board {board}.")
    _say_totals(await club.dossier(*players))


@click.command()
@players_argument
@_board_option
@club_option
@with_engine
async def reinstate(engine: Engine, players: Sequence[str], board: str, db: Path | None) -> None:
    """Count a dismissed board again.

    \b
    kibitz reinstate Rook Flint --board 3f9a1c2e
    """
    club = engine.club(db)
    await club.reinstate(*players, board=board)
    say(f"Reinstated board {board}.")
    _say_totals(await club.dossier(*players))


@click.command()
@players_argument
@click.option("--verdict", type=click.Choice([str(each) for each in Verdict]), required=True)
@click.option("--text", type=WORDS, default="", help="Who decided, and why.")
@club_option
@with_engine
async def note(
    engine: Engine, players: Sequence[str], verdict: str, text: str, db: Path | None
) -> None:
    """Note a verdict on a pair or player. It changes no figure.

    \b
    kibitz note Rook Flint --verdict monitor --text "Committee of 17 March"
    """
    await engine.club(db).note(*players, verdict=Verdict(verdict), text=text)
    say(f"Noted {' & '.join(players)} as {verdict}.")


def _say_totals(dossier: Dossier) -> None:
    for line in dossier.totals():
        say(line)
