"""DDS itself, blocking and in plain numbers. It counts seats and strains as we do."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import endplay._dds as _dds
from endplay.dds import calc_dd_table, parscore
from endplay.dds.ddtable import DDTable
from endplay.types import Deal, Denom, Player, Vul

_VULNERABILITIES = {"None": Vul.none, "NS": Vul.ns, "EW": Vul.ew, "All": Vul.both}

# The arguments of DDS's SolveBoard: find the most tricks, and search even for a forced card.
_MOST_TRICKS, _ALWAYS_SEARCH = -1, 1
_ONE_CARD, _EVERY_CARD = 1, 3


def use_threads(count: int) -> None:
    """Limit the solver, which otherwise takes a thread for every core."""
    _dds.SetMaxThreads(count)


def table(deal: str, dealer: int, vulnerability: str) -> dict[str, Any]:
    """The table of a whole deal, and its par."""
    solved = calc_dd_table(Deal(deal))
    tricks = [solved[Denom(strain), Player(seat)] for strain in range(5) for seat in range(4)]
    return {"tricks": tricks, **par(tricks, dealer, vulnerability)}


def par(tricks: list[int], dealer: int, vulnerability: str) -> dict[str, Any]:
    results = _dds.ddTableResults()
    for strain in range(5):
        results.resTable[strain][:] = tricks[4 * strain : 4 * strain + 4]
    found = parscore.par(DDTable(results), _VULNERABILITIES[vulnerability], Player(dealer))
    # endplay reuses one object for both declarers, so copy the fields while iterating.
    contracts = [(each.level, each.denom, each.declarer) for each in found if each.level]
    return {"par_ns": found.score, "contracts": contracts}


def card_values(
    hands: Sequence[int], strain: int, leader: int, trick: Sequence[int], every_card: bool
) -> list[tuple[int, int]]:
    """Cards of the player on turn, each with the tricks that this side takes from here.

    `hands` are masks, without the cards of `trick`. Unless `every_card`, only a best one is valued.
    """
    position, found = _position(hands, strain, leader), _dds.futureTricks()
    for place, card in enumerate(trick):
        position.currentTrickSuit[place] = card // 13
        position.currentTrickRank[place] = 14 - card % 13
    wanted = _EVERY_CARD if every_card else _ONE_CARD
    _dds.SolveBoard(position, _MOST_TRICKS, wanted, _ALWAYS_SEARCH, found, 0)
    return [
        (13 * found.suit[i] + 14 - rank, found.score[i])
        for i in range(found.cards)
        for rank in range(2, 15)
        if (found.equals[i] | 1 << found.rank[i]) >> rank & 1
    ]


def play_values(hands: Sequence[int], strain: int, leader: int, cards: Sequence[int]) -> list[int]:
    """Declarer's tricks before the lead and after each card, up to the last trick."""
    trace, found = _dds.playTraceBin(number=len(cards)), _dds.solvedPlay()
    for place, card in enumerate(cards):
        trace.suit[place], trace.rank[place] = card // 13, 14 - card % 13
    _dds.AnalysePlayBin(_position(hands, strain, leader), trace, found, 0)
    return list(found.tricks[: found.number])


def _position(hands: Sequence[int], strain: int, leader: int) -> _dds.deal:
    position = _dds.deal(trump=strain, first=leader)
    for seat, mask in enumerate(hands):
        # DDS counts bits the other way: bit 14 is the ace and bit 2 the two.
        holdings = (f"{mask >> 13 * suit & 0x1FFF:013b}" for suit in range(4))
        position.remainCards[seat][:] = [int(bits[::-1], 2) << 2 for bits in holdings]
    return position
