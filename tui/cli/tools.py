"""The commands that need no file of boards, or make one: lead, deal and diagram."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, cast

import click

from assistant import Engine, IncompleteError, KibitzError, Source, formats
from assistant.bridge import Board, Deal, Seat, Vulnerability
from assistant.questions import queries
from tui.cli import records
from tui.cli.answering import without_remarks
from tui.cli.arguments import (
    TAKES_HANDS,
    chosen_format,
    format_option,
    json_option,
    output_option,
    sources_argument,
    with_engine,
)
from tui.cli.asking import layouts_option, seconds_option, seed_option, show_as_it_firms_up
from tui.cli.reporting import emit, show, warn, writing_to
from tui.views import deal as deal_view

if TYPE_CHECKING:
    from assistant.analysis.lead_advice import LeadAdvice


@click.command(context_settings=TAKES_HANDS)
@click.argument("hand", nargs=-1, required=True)
@click.option("--auction", help='Every call from the dealer\'s on: "1NT P 3NT P P P".')
@click.option("--dealer", default="S", show_default=True, metavar="SEAT")
@click.option(
    "--vulnerable",
    type=click.Choice(Vulnerability, case_sensitive=False),
    default="none",
    show_default=True,
)
@click.option("--assume", help='What you know better than the auction: "south 12-14".')
@click.option("--contract", help='Instead of an auction, with --assume: "4H by South".')
@click.option(
    "--matchpoints", is_flag=True, help="Put first what is best at matchpoints, not IMPs."
)
@seconds_option
@layouts_option
@seed_option
@json_option
@with_engine
async def lead(
    engine: Engine,
    hand: tuple[str, ...],
    auction: str | None,
    dealer: str,
    vulnerable: Vulnerability,
    assume: str | None,
    contract: str | None,
    matchpoints: bool,
    seconds: float,
    layouts: int | None,
    seed: int,
    as_json: bool,
) -> None:
    """Advise on the opening lead, from one hand and the auction.

    \b
    kibitz lead AJT32.JT832.32.2 --auction "1NT P 3NT P P P" --dealer S
    """
    if bool(auction) == bool(contract):
        raise click.UsageError("Give either --auction or --contract.")
    typed = formats.read_hand(" ".join(hand))
    calls = formats.read_auction(auction, Seat.parse(dealer)) if auction else None
    outcome = calls or formats.read_contract(contract or "")
    if not (outcome.contract and outcome.declarer):
        lack = "end the auction with three passes" if calls else 'name declarer too: "4H by South"'
        raise IncompleteError(f"There is no contract to lead against: {lack}.")
    if typed.spots_assumed:
        warn("Each x was taken as the lowest card left in its suit.")
    board = Board(
        deal=Deal.of({outcome.declarer.lho: typed.hand}),
        vulnerability=vulnerable,
        auction=calls,
        contract=outcome.contract,
        declarer=outcome.declarer,
    )
    conversation = engine.conversation([board], seconds=seconds, layouts=layouts, seed=seed)
    query = queries.LeadAdvice(at_matchpoints=matchpoints, assuming=assume)
    if as_json:
        for record in records.leads(cast("LeadAdvice", (await conversation.ask(query)).result)):
            emit(record)
    else:
        await show_as_it_firms_up(conversation.answers(query))


@click.command()
@click.argument("constraints", nargs=-1)
@click.option("--count", "-n", default=1, show_default=True)
@click.option("--seed", type=int, help="The same seed gives the same boards.")
@format_option
@output_option
@json_option
@with_engine
async def deal(
    engine: Engine,
    constraints: tuple[str, ...],
    count: int,
    seed: int | None,
    format: str | None,
    output: Path | None,
    as_json: bool,
) -> None:
    """Deal practice boards to order.

    \b
    kibitz deal "north 15-17 balanced, south 5+ spades" -n 8 --seed 1
    kibitz deal "NS 33+ points" -n 16 -o slams.pbn
    """
    format = "jsonl" if as_json else chosen_format(format, output) if format or output else None
    conversation = engine.conversation()
    warn((await conversation.ask(queries.Practice(" ".join(constraints), count, seed))).headline)
    if format:
        with writing_to(output) as file:
            file.writelines(piece.encode() for piece in formats.write(conversation.boards, format))
    else:
        for board in conversation.boards:
            show(deal_view.record(board, await engine.points(board)), "")


@click.command(context_settings=TAKES_HANDS)
@sources_argument
@click.option("--board", "number", help="Its number. By default, the first.")
@output_option
@with_engine
async def diagram(
    engine: Engine, sources: Sequence[Source], number: str | None, output: Path | None
) -> None:
    """Draw one board: as text that fits a phone, or as a picture.

    \b
    kibitz diagram session.lin --board 7 -o board7.png
    """
    from assistant.diagrams import text_diagram

    async for board in without_remarks(engine.stream(*sources)):
        if number in (None, board.number):
            break
    else:
        raise KibitzError(f"There is no board {number} here.")
    if output and output.suffix.lower() == ".png":
        content = await engine.picture(board)
    else:
        content = "".join(
            f"{line}\n" for line in text_diagram(board, await engine.points(board))
        ).encode()
    with writing_to(output) as file:
        file.write(content)


COMMANDS = [lead, deal, diagram]
