"""The lead command. Half of its time is its start, so it loads no reader of files."""

from __future__ import annotations

import click

from assistant import Engine, advice, formats, human, questions
from assistant.bridge import Auction, Seat, Vulnerability
from tui.cli import records
from tui.cli.arguments import (
    TAKES_HANDS,
    json_option,
    layouts_option,
    refuse_options,
    seed_option,
    with_engine,
)
from tui.cli.reporting import emit, warn
from tui.cli.simulating import seconds_option, show_as_it_firms_up


@click.command(context_settings=TAKES_HANDS)
@click.argument("hand", nargs=-1, required=True)
@click.option("--auction", help='The calls from the dealer\'s on: "1NT-3NT", or "1H 1S 4H AP".')
@click.option("--dealer", default="S", show_default=True, metavar="SEAT", help="Who calls first.")
@click.option(
    "--vulnerable",
    type=click.Choice(Vulnerability, case_sensitive=False),
    default="none",
    show_default=True,
    help="Which side is vulnerable.",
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
    refuse_options(hand)
    if bool(auction) == bool(contract):
        raise click.UsageError("Give either --auction or --contract.")
    typed = formats.read_hand(" ".join(hand))
    bidding: Auction | formats.Outcome
    if auction:
        bidding, notes = questions.auction_meant(auction, Seat.parse(dealer), is_over=True)
        for note in notes:
            warn(note)
    else:
        bidding = formats.read_contract(contract or "")
    board = questions.on_lead(typed.hand, bidding, vulnerable)
    if typed.spots_assumed:
        warn("Each x was taken as the lowest card left in its suit.")
    conversation = engine.conversation(
        [board], seconds=seconds, layouts=layouts, seed=seed, system=human.usual_system()
    )
    query = questions.WhatToLead(at_matchpoints=matchpoints, assuming=assume)
    if as_json:
        leads = (await conversation.ask(query)).result
        assert isinstance(leads, advice.LeadAdvice)
        for record in records.leads(leads):
            emit(record)
    else:
        await show_as_it_firms_up(conversation.answers(query))
