"""A row of a BBO traveller, which states again what its LIN says."""

from __future__ import annotations

import re
from collections.abc import Mapping

from assistant.bridge import SEATS, Player
from assistant.formats import notation
from assistant.formats.draft import Draft

_ADJUSTED = re.compile(r"A[-+=\d]|AV|ADJ", re.IGNORECASE)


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


def state_result(draft: Draft, result: str, score: str = "") -> None:
    """Add "4SN+1", "PASS" or an artificial score such as "A==" to what the LIN says."""
    if _ADJUSTED.match(result) or _ADJUSTED.match(score):
        draft.adjust()
    elif result.strip("-? "):
        with draft.doubting():
            draft.state(notation.outcome_of(result))
