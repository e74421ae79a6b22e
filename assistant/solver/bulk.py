"""Blocking double-dummy solving in this process, for making labels and for benchmarks.

There is no time limit and the solver is not thread-safe, so nothing that serves a user calls this.
"""

from __future__ import annotations

from collections.abc import Sequence

import endplay.types
from endplay import _dds
from endplay.dds import calc_all_tables

from assistant.bridge import DECK, SEATS, STRAINS, SUITS, Card, Deal, Hand, Strain, TrickTable
from assistant.errors import IncompleteError

_MOST_TABLES = 40  # in one call to DDS

# The arguments of DDS's SolveBoard: find the most tricks, for every card, even a forced one.
_MOST_TRICKS, _EVERY_CARD, _ALWAYS_SEARCH = -1, 3, 1


def use_threads(count: int) -> None:
    """Limit the solver, which otherwise takes a thread for every core."""
    _dds.SetMaxThreads(count)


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
    position, found = _dds.deal(trump=strain), _dds.futureTricks()
    for seat, hand in hands.items():
        position.remainCards[seat][:] = _dds_holdings(hand)
    tricks = {}
    for leader, hand in hands.items():
        position.first = leader
        _dds.SolveBoard(position, _MOST_TRICKS, _EVERY_CARD, _ALWAYS_SEARCH, found, 0)
        for i in range(found.cards):
            equals = found.equals[i] | 1 << found.rank[i]
            while equals:
                rank = equals.bit_length() - 1
                tricks[DECK[13 * found.suit[i] + 14 - rank]] = len(hand) - found.score[i]
                equals ^= 1 << rank
    return tricks


def _dds_holdings(hand: Hand) -> list[int]:
    """DDS counts bits the other way: bit 14 is the ace and bit 2 the two."""
    return [int(f"{hand.mask >> 13 * suit & 0x1FFF:013b}"[::-1], 2) << 2 for suit in SUITS]
