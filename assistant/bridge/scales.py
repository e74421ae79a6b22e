"""The International Match Point scale (Law 78B)."""

from bisect import bisect_right

# fmt: off
IMP_STEPS = (
    20, 50, 90, 130, 170, 220, 270, 320, 370, 430, 500, 600,
    750, 900, 1100, 1300, 1500, 1750, 2000, 2250, 2500, 3000, 3500, 4000,
)
"""The least difference in points that is worth 1, 2, … 24 IMPs."""
# fmt: on


def imps(difference: int) -> int:
    """The IMPs for a difference in points, with the difference's sign."""
    won = bisect_right(IMP_STEPS, abs(difference))
    return won if difference >= 0 else -won
