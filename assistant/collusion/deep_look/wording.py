"""A look's reason, in words that a committee can read out."""

from __future__ import annotations

from collections.abc import Sequence

from assistant.bridge import Seat
from assistant.collusion.deep_look.results import Candidate, TrickCount
from assistant.collusion.deep_look.viewpoint import OTHER_PARTNERS
from assistant.display.text import count


def common(kind: str, field: float) -> str:
    return f"No signal: {field:.0%} of the field would also {kind}."


def sound(seat: Seat) -> str:
    return f"No signal: {seat.label}'s cards and the auction are enough to justify it."


def unusual(
    seat: Seat, taken: Candidate, rare: str | None, candidates: Sequence[Candidate], chance: float
) -> str:
    """For an action that is not in Ah. `rare` is its kind, unless the field often does that."""
    best = min(candidates, key=lambda each: each.honest_cost)
    share = "under 1%" if taken.field < 0.01 else f"{taken.field:.0%}"
    unseen = (
        f"From {seat.label}'s cards and the auction, {taken.action} is {taken.honest_cost:.1f} "
        f"IMPs worse than {best.action}"
        + (f", and {share} of the field would {rare}." if rare else ".")
    )
    if taken.collusive:
        seen = "it is as good as any"
    else:
        better = min(candidates, key=lambda each: each.collusive_cost)
        seen = f"it is {taken.collusive_cost:.1f} IMPs worse than {better.action}"
    return _verdict(taken.collusive, unseen, seat, seen, chance)


def double(seat: Seat, bid: str, tricks: TrickCount, signal: bool, chance: float) -> str:
    unseen = (
        f"Beating {bid} takes {count(tricks.needed, 'trick')}, and from {seat.label}'s cards and "
        f"the auction the defence could expect {tricks.honest}."
    )
    if tricks.honest >= tricks.needed:
        return f"No signal. {unseen}"
    return _verdict(signal, unseen, seat, f"it could expect {tricks.collusive}", chance)


def _verdict(signal: bool, unseen: str, seat: Seat, seen: str, chance: float) -> str:
    luck = f"about {chance:.0%}" if chance else f"under {1 / OTHER_PARTNERS:.0%}"
    return (
        f"{'A signal' if signal else 'No signal'}. {unseen} "
        f"With {seat.partner.label}'s real hand {seen}. "
        f"An honest player who did the same would give a signal {luck} of the time."
    )
