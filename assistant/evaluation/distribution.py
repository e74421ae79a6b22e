"""Points for shape, and the counts that add shape to honours."""

from assistant.bridge import SUITS, Hand, Suit
from assistant.evaluation.honours import controls, work


def length_points(hand: Hand) -> int:
    """One for each card beyond the fourth in a suit."""
    return sum(max(0, length - 4) for length in hand.shape)


def shortage_points(hand: Hand) -> int:
    """Three for a void, two for a singleton, one for a doubleton."""
    return sum(max(0, 3 - length) for length in hand.shape)


def total_points(holding: str) -> float:
    """One suit's Work points plus its shortage; but only the greater if an honour is unguarded."""
    honours, shortage = work.of_holding(holding), max(0, 3 - len(holding))
    unguarded = "A" not in holding and (len(holding) == 1 or "Q" in holding or "J" in holding)
    return max(honours, shortage) if unguarded else honours + shortage


def support_points(hand: Hand, trumps: Suit) -> int:
    """Dummy's side-suit shortages at 5-3-1; nothing with fewer than three trumps."""
    shape = hand.shape
    if shape[trumps] < 3:
        return 0
    return sum(max(0, 5 - 2 * shape[suit]) for suit in SUITS if suit is not trumps)


def zar_points(hand: Hand) -> float:
    """Honours at 6-4-2-1, plus the two longest suits, plus the longest minus the shortest."""
    longest, second, _, shortest = sorted(hand.shape, reverse=True)
    return work(hand) + controls(hand) + longest + second + longest - shortest


def rule_of_20(hand: Hand) -> float:
    """Work points plus the two longest suits. The rule opens with 20 or more."""
    return work(hand) + sum(sorted(hand.shape)[2:])
