"""What a user of endplay would do, for the benchmarks to compare Kibitz with."""

from __future__ import annotations

from collections.abc import Sequence

import endplay.types
from endplay.dds import solve_all_boards
from endplay.parsers import lin

from assistant.bridge import Deal, Seat, Strain

_MOST_BOARDS = 200  # in one call to DDS


def solve_leads(deals: Sequence[Deal], strain: Strain, leader: Seat) -> None:
    first, trump = endplay.types.Player(leader), endplay.types.Denom(strain)
    for start in range(0, len(deals), _MOST_BOARDS):
        batch = deals[start : start + _MOST_BOARDS]
        solve_all_boards([endplay.types.Deal(str(deal), first, trump) for deal in batch])


def count_boards(line: str) -> int:
    """How many boards endplay reads from a line of LIN; 0 where it fails."""
    try:
        return len(lin.loads(line))
    except Exception:  # its errors are of many unrelated classes
        return 0
