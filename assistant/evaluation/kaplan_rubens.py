"""Kaplan and Rubens' "Four C's" count (The Bridge World, October 1982)."""

from assistant.bridge import SUITS, Hand
from assistant.evaluation.honours import HonourCount

_QUALITY = HonourCount((4, 3, 2, 1, 0.5))


def kaplan_rubens(hand: Hand) -> float:
    flat = sorted(hand.shape) == [3, 3, 3, 4]
    return round(sum(suit_value(hand.holding(suit)) for suit in SUITS) - (0.5 if flat else 1), 2)


def suit_value(holding: str) -> float:
    length = len(holding)
    return _quality(holding) * length / 10 + _honours(holding) + max(0, 3 - length)


def _held(ranks: str, holding: str) -> int:
    return sum(rank in holding for rank in ranks)


def _quality(holding: str) -> float:
    length, quality = len(holding), _QUALITY.of_holding(holding)
    if length <= 6:
        good_ten = "T" in holding and ("J" in holding or _held("AKQ", holding) >= 2)
        good_nine = "9" in holding and (_held("T8", holding) > 0 or _held("AKQJ", holding) >= 2)
        return quality + 0.5 * good_ten + 0.5 * good_nine
    # Great length makes up for missing lower honours.
    lower = _held("QJ", holding)
    return (
        quality + (lower < 2) + (length >= 8 and "Q" not in holding) + (length >= 9 and lower == 0)
    )


def _honours(holding: str) -> float:
    length = len(holding)
    value = 3.0 * ("A" in holding)
    if "K" in holding:
        value += 2 if length > 1 else 0.5
    if "Q" in holding and length > 1:
        value += (0.75 if length > 2 else 0.25) + 0.25 * (_held("AK", holding) > 0)
    if "J" in holding:
        value += {1: 0.25, 2: 0.5}.get(_held("AKQ", holding), 0)
    if "T" in holding:
        higher = _held("AKQJ", holding)
        value += 0.25 * (higher == 2 or (higher == 1 and "9" in holding))
    return value
