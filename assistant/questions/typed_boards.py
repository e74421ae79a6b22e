"""The board for a command that is given a hand and an auction apart, as `/lead` and `/bid` are."""

from __future__ import annotations

from dataclasses import replace

from assistant.bridge import PASS, Auction, Board, Deal, Hand, Seat, Side, Vulnerability
from assistant.errors import AmbiguousError, IncompleteError
from assistant.formats import Outcome, read_auction
from assistant.formats.typed.auctions import calls_of


def auction_meant(text: str, dealer: Seat, *, is_over: bool) -> tuple[Auction, list[str]]:
    """As a bridge player would read it, with a note to show if any call had to be added.

    "1NT-3NT" is one side's bids. So is "1S 2S 4S", if it must be a whole auction.
    """
    try:
        auction = read_auction(text, dealer)
        typed, is_one_sided = auction.calls, is_over and all(call.bid for call in auction.calls)
    except AmbiguousError:
        typed, is_one_sided = (), True
    if is_one_sided:
        auction = Auction(dealer, ())
        for call in calls_of(text, in_turn=True).calls:
            auction = auction.after(call).after(PASS) if call.bid else auction.closed()
    auction = auction.closed() if is_over else auction
    calls = " ".join(call.symbol for call in auction.calls)
    return auction, [f"The auction was taken as {calls}."] * (auction.calls != typed)


def on_turn(
    board: Board,
    calls: str | None,
    dealer: Seat | None,
    vulnerability: Vulnerability | None,
    *,
    by_record: bool = True,
) -> tuple[Board, list[str]]:
    """The board with what was typed beside it, to ask `NextCall` about, and any notes to show.

    A lone hand goes to whoever is next to call. Unless `by_record`, the system that the record
    declares for that player's side is set aside.
    """
    known, notes = board.deal.known, list[str]()
    if calls or dealer:
        first = dealer or board.dealer or Seat.NORTH
        auction = Auction(first, ())
        if calls:
            auction, notes = auction_meant(calls, first, is_over=False)
        if len(known) == 1:
            [(seat, hand)] = known.items()
            if not dealer:
                auction = replace(auction, dealer=seat.after(-len(auction.calls)))
            board = replace(board, deal=Deal.of({auction.to_call: hand}))
        board = board.with_auction(auction)
    if not by_record:
        side = board.auction.to_call.side if board.auction else None
        north_south, east_west = (
            None if side in (None, each) else board.conventions[each] for each in Side
        )
        board = replace(board, conventions=(north_south, east_west))
    return replace(board, vulnerability=vulnerability or board.vulnerability), notes


def on_lead(hand: Hand, bidding: Auction | Outcome, vulnerability: Vulnerability | None) -> Board:
    """The board as the opening leader sees it, to ask `WhatToLead` about."""
    auction = bidding if isinstance(bidding, Auction) else None
    if not (bidding.contract and bidding.declarer):
        fix = "it was passed out" if auction else 'name declarer too: "4H by South"'
        raise IncompleteError(f"There is no contract to lead against: {fix}.")
    return Board(
        deal=Deal.of({bidding.declarer.lho: hand}),
        dealer=auction.dealer if auction else None,
        vulnerability=vulnerability,
        auction=auction,
        contract=bidding.contract,
        declarer=bidding.declarer,
    )
