"""What the app and the bot both say of a pair's evidence. All of it is suspicion."""

from __future__ import annotations

import math

from assistant.club.results import Dossier
from assistant.collusion.reports import REVIEW_ODDS, WATCH_ODDS, Detector, Level, Standing
from assistant.display.text import count

LEVELS_START = {Level.WATCH: math.log10(WATCH_ODDS), Level.REVIEW: math.log10(REVIEW_ODDS)}


def hits(standing: Standing, detector: Detector) -> str:
    """Such as "Leads of partner's best suit: 86 in 141 chances, 44 expected"."""
    found = standing.detectors[detector]
    share = f"{found.observed:,.0f} in {count(found.decisions, 'chance')}"
    return f"{detector.hit.capitalize()}: {share}, {found.expected:,.0f} expected."


def summary(standing: Standing) -> str:
    """What follows a level, such as "evidence 4.2 over 288 boards"."""
    return f"evidence {standing.shown_evidence} over {count(standing.boards, 'board')}."


def parts(dossier: Dossier) -> tuple[str, list[tuple[tuple[str, ...], str]]]:
    """A heading, then the names and a sentence for each of a player's pairs or a pair's players.

    A player's level is of all their boards, so their share of one pair's is given none.
    """
    if len(dossier.standing.players) == 1:
        return "Their pairs", [(p.players, f"{p.level}, {summary(p)}") for p in dossier.parts]
    active = (player for player in dossier.parts if dossier.leading in player.detectors)
    return "Each player", [(player.players, hits(player, dossier.leading)) for player in active]
