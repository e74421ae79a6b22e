"""Examples for the trick net from the solved deals that come with DDS, in its `hands` folder."""

from __future__ import annotations

import re
from pathlib import Path

import numpy as np

from assistant.bridge import Deal
from assistant.errors import UnreadableError
from lab.archive import is_held_out_deal
from lab.labels import cards_in
from models.training.trick_lessons import UNKNOWN, Examples, Small
from models.tricks.features import holders_of

_RANDOM, _PLAYED = "sol100000.txt", "masterDD.txt"
_RANDOM_DEAL = re.compile(r"^([^:\n]+):([0-9A-D]{20})$", re.MULTILINE)
_PLAYED_DEAL = re.compile(r'^PBN \d \d (\d) (\d) "(.+)" *\nFUT \d+ (.+)\nTABLE (.+)', re.MULTILINE)
_ACE = 14  # and the two is 2


def random_tables(folder: Path) -> Examples:
    """A line is the hands from West, then North-South's tricks in hex digits.

    Those run from notrump down to clubs, each with East, North, West and South as declarer.
    """
    found = _matches(folder / _RANDOM, _RANDOM_DEAL)
    cards = cards_in([Deal.parse(f"W:{hands}") for hands, _ in found])
    digits = np.array([[int(digit, 16) for digit in digits] for _, digits in found], np.int8)
    tables = np.roll(digits.reshape(-1, 5, 4), -1, axis=1)[..., [1, 0, 3, 2]]
    tables[..., 1::2] = 13 - tables[..., 1::2]
    return Examples.of_tables(cards, tables)


def played_tables_and_leads(folder: Path) -> tuple[Examples, Examples]:
    """Each deal's table, and every opening lead against each contract that it was played in.

    Many are championship deals, so those that the lab holds out are left out here too.
    """
    tables, leads = dict[Deal, list[int]](), dict[tuple[Deal, int, str], str]()
    for strain, leader, text, future, table in _matches(folder / _PLAYED, _PLAYED_DEAL):
        if not is_held_out_deal(deal := Deal.parse(text)):
            tables[deal] = [int(tricks) for tricks in table.split()]
            leads[deal, int(strain), leader] = future
    return (
        Examples.of_tables(cards_in(list(tables)), np.array([*tables.values()], np.int8)),
        Examples.of_positions(
            holders_of(cards_in([deal for deal, _, _ in leads])),
            np.array([strain for _, strain, _ in leads], np.int8),
            np.stack([_lead_tricks(future) for future in leads.values()]),
        ),
    )


def _lead_tricks(future: str) -> Small:
    """[suit, rank]: declarer's tricks, from DDS's four lists that describe the leads."""
    tricks = np.full((4, 13), UNKNOWN, np.int8)
    for suit, top, equals, defenders in np.array(future.split(), int).reshape(4, -1).T.tolist():
        ranks = [rank for rank in range(2, _ACE + 1) if rank == top or equals >> rank & 1]
        tricks[suit, [_ACE - rank for rank in ranks]] = 13 - defenders
    return tricks


def _matches(path: Path, record: re.Pattern[str]) -> list[tuple[str, ...]]:
    if not path.is_file() or not (found := record.findall(path.read_text("ascii", "replace"))):
        raise UnreadableError(f"{path.parent} is not DDS's folder of hands: it lacks {path.name}.")
    return found
