"""A row of a BBO traveller, which states again what its LIN says."""

from __future__ import annotations

import re
from collections.abc import Mapping

from assistant.bridge import SEATS, Card, Player
from assistant.formats import awards, notation
from assistant.formats.draft import Draft


def players_of(row: Mapping[str, str]) -> tuple[Player | None, ...]:
    return tuple(notation.player_of(row.get(seat.name.lower(), "")) for seat in SEATS)


def seat_players(draft: Draft, listed: tuple[Player | None, ...]) -> None:
    """The LIN's names stand, since the row's may be aliases. One name in two seats is a doubt."""
    seated = [player and player.name.casefold() for player in draft.players]
    for seat, player in zip(SEATS, listed, strict=True):
        if player and (name := player.name.casefold()) in seated and seated[seat] != name:
            draft.doubt(f"The row seats {player.name} as {seat.label}, but its play data does not.")
    draft.players = tuple(own or other for own, other in zip(draft.players, listed, strict=True))


def scoring_of(earned: str) -> str | None:
    """BBO shows matchpoints as a percentage, IMPs with decimals, and total points without."""
    if "%" in earned:
        return "MP"
    return "IMP" if re.fullmatch(r"[-+]?[0-9]{1,2}[.,][0-9]+", earned.strip()) else None


def state_lead(draft: Draft, lead: Card) -> None:
    if draft.play[:1] not in ([], [lead]):
        draft.doubt(f"The lead is given as both {draft.play[0].symbol} and {lead.symbol}.")
    draft.play = draft.play or [lead]


def state_result(draft: Draft, *stated: str) -> None:
    """Add the result, "4SN+1" or "PASS", to what the LIN says.

    It comes first. An artificial score such as "A==" may stand in its place, or in any other.
    """
    result = stated[0]
    if rulings := list(filter(awards.is_adjusted, stated)):
        for ruling in reversed(rulings):  # a score is more exact than a result
            draft.adjust(awards.percentages_of(ruling))
    elif result.strip("-? "):
        with draft.doubting():
            draft.state(notation.read_contract(result))
