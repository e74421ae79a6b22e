"""Blocking double-dummy solving in this process, for making labels and for benchmarks.

There is no time limit and the solver is not thread-safe, so nothing that serves a user calls this.
"""

from __future__ import annotations

from collections.abc import Sequence

import endplay.types
from endplay.dds import calc_all_tables

from assistant.bridge import DECK, SEATS, STRAINS, Card, Deal, Position, Strain, TrickTable
from assistant.errors import IncompleteError
from assistant.solver.dds import card_values, use_threads

__all__ = ["solve_cards", "solve_leads", "solve_tables", "use_threads"]

_MOST_TABLES = 40  # in one call to DDS


def solve_tables(deals: Sequence[Deal]) -> list[TrickTable]:
    """The exact table of each deal. Raises `IncompleteError` unless all 52 cards are placed."""
    for deal in deals:
        deal.whole_hands()
    cells = [(endplay.types.Denom(s), endplay.types.Player(d)) for s in STRAINS for d in SEATS]
    tables: list[TrickTable] = []
    for start in range(0, len(deals), _MOST_TABLES):
        batch = [endplay.types.Deal(str(deal)) for deal in deals[start : start + _MOST_TABLES]]
        tables += [TrickTable(tuple(t[cell] for cell in cells)) for t in calc_all_tables(batch)]
    return tables


def solve_leads(deal: Deal, strain: Strain) -> dict[Card, int]:
    """For every card, the tricks that its holder's opponents take if it is led.

    Endings are welcome. The four leaders share most of one search, which is why they come
    together. Raises `IncompleteError` unless all four hands hold cards.
    """
    hands = deal.known
    if len(hands) < 4 or not all(hands.values()):
        raise IncompleteError("Valuing the leads needs cards in all four hands.")
    masks = [hands[seat].mask for seat in SEATS]
    return {
        DECK[card]: len(hand) - tricks
        for leader, hand in hands.items()
        for card, tricks in card_values(masks, strain, leader, (), every_card=True)
    }


def solve_cards(position: Position) -> dict[Card, int]:
    """For every legal card, the tricks that declarer ends with, counting those already won."""
    declarer, trick = position.leader.after(3), position.trick
    masks = [hand.mask for hand in position.hands]
    leader = position.to_play.after(4 - len(trick))
    values = card_values(masks, position.strain, leader, trick, every_card=True)
    won, left = position.tricks_won(declarer), position.tricks_left
    declaring = position.to_play.side is declarer.side
    return {DECK[card]: won + (tricks if declaring else left - tricks) for card, tricks in values}
