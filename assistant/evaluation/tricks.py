"""Measures that count tricks or losers, suit by suit."""

import re
from collections.abc import Sequence

from assistant.bridge import SUITS, Hand

# A holding is worth the value of the first pattern that it starts with; "." is any card.
_QUICK_TRICKS = (("AK", 2), ("AQ", 1.5), ("A|KQ", 1), ("K.", 0.5))
_PLAYING_TRICKS = (
    ("AKQ", 3),
    ("AKJ|AQJ", 2.5),
    ("AK|AQT|KQJ", 2),
    ("AQ|AJ|KJT|KQ.", 1.5),
    ("A|KQ|KJ|QJ.", 1),
    ("K.|Q..", 0.5),
)


def quick_tricks(hand: Hand) -> float:
    return _by_pattern(hand, _QUICK_TRICKS)


def playing_tricks(hand: Hand) -> float:
    """Pavlicek's honour table, plus one for each card beyond the third in a suit."""
    return _by_pattern(hand, _PLAYING_TRICKS) + sum(max(0, length - 3) for length in hand.shape)


def losing_tricks(hand: Hand) -> float:
    """The plain losing trick count: one for each missing ace, king and queen."""
    return _losers(hand, (1, 1, 1))


def new_losing_tricks(hand: Hand) -> float:
    """The new losing trick count: 1.5 for a missing ace, 1 for a king, 0.5 for a queen."""
    return _losers(hand, (1.5, 1, 0.5))


def _by_pattern(hand: Hand, table: Sequence[tuple[str, float]]) -> float:
    return sum(
        next((value for pattern, value in table if re.match(pattern, hand.holding(suit))), 0)
        for suit in SUITS
    )


def _losers(hand: Hand, costs: Sequence[float]) -> float:
    # A singleton can only miss the ace, and a doubleton the ace and king.
    return sum(
        cost
        for holding in map(hand.holding, SUITS)
        for honour, cost in zip("AKQ"[: len(holding)], costs, strict=False)
        if honour not in holding
    )
