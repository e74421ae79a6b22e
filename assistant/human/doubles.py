"""What a double means: by its explanation if it has one, and otherwise by its position."""

from __future__ import annotations

import re
from enum import StrEnum

from assistant.bridge import DOUBLE, PASS, REDOUBLE, Auction, Strain
from assistant.bridge.contract import GAME_LEVELS


class DoubleKind(StrEnum):
    PENALTY = "penalty"
    TAKEOUT = "takeout"
    """Or any other that asks partner to bid: negative, support, responsive."""
    LEAD_DIRECTING = "lead-directing"


_SAID = {
    DoubleKind.LEAD_DIRECTING: re.compile(r"lightner|\blead"),
    DoubleKind.TAKEOUT: re.compile(
        r"take.?out|\bt/?o\b|\bneg|support|responsive|maximal|(no|not|non).?(for )?penalt"
    ),
    DoubleKind.PENALTY: re.compile(r"penalt|\bpen\b|punit|business|to play"),
}


def kind_of_double(auction: Auction, index: int) -> DoubleKind | None:
    """What a double is, or would be, at this turn; `None` where it is not legal.

    Later calls play no part, so it may be asked of a turn that has not been taken.
    """
    by_position = double_by_position(auction, index)
    if by_position and auction.calls[index : index + 1] == (DOUBLE,):
        for alert in (alert for alert in auction.alerts if alert.index == index):
            for kind, words in _SAID.items():
                if words.search(alert.explanation.casefold()):
                    return kind
            if alert.alerted and by_position is DoubleKind.PENALTY:
                return DoubleKind.TAKEOUT  # a penalty double there needs no alert
    return by_position


def double_by_position(auction: Auction, index: int) -> DoubleKind | None:
    """The standard meaning, from the calls before `index` alone."""
    calls = auction.calls[:index]
    last = max((place for place, call in enumerate(calls) if call != PASS), default=index)
    if (index - last) % 2 == 0 or not (bid := calls[last].bid):
        return None
    level, strain = bid
    theirs = [(at, said[1]) for at in range(last % 2, last + 1, 2) if (said := calls[at].bid)]
    own, partners = calls[index % 4 :: 4], calls[(index + 2) % 4 :: 4]
    is_game = level >= GAME_LEVELS[strain]
    if REDOUBLE in own + partners:
        return DoubleKind.PENALTY
    if len(theirs) == 1:
        is_natural_notrump = strain is Strain.NOTRUMP and level <= 3
        is_sacrifice = is_game and any(call != PASS for call in own + partners)
        penalty = is_natural_notrump or is_sacrifice or level >= 5
        return DoubleKind.PENALTY if penalty else DoubleKind.TAKEOUT

    first_named = next(at for at, named in theirs if named is strain)
    if all(call == PASS for call in own + partners):
        on_lead = (index - first_named) % 4 == 1
        alerted = last in auction.alerted
        answers_notrump = theirs[-2][1] is Strain.NOTRUMP and not is_game
        is_slam_try = level >= 4 and (level, strain) not in ((4, Strain.SPADES), (4, Strain.HEARTS))
        is_new = first_named == last
        if strain is not Strain.NOTRUMP and (
            alerted or (is_new and (answers_notrump or is_slam_try))
        ):
            return DoubleKind.LEAD_DIRECTING
        if not on_lead and (level >= 6 or (strain is Strain.NOTRUMP and is_game)):
            return DoubleKind.LEAD_DIRECTING
    strains, partners_strains = ({c.bid[1] for c in made if c.bid} for made in (own, partners))
    has_fit = bool(strains & partners_strains)
    if is_game or (level >= 3 and has_fit):
        return DoubleKind.PENALTY
    return DoubleKind.PENALTY if (level, strain) == (2, Strain.NOTRUMP) else DoubleKind.TAKEOUT
