"""Small phrases that answers share."""

from __future__ import annotations

from collections.abc import Iterable

from assistant.advice.simulation import Estimate, Progress
from assistant.bridge import Seat
from assistant.display.text import count


def either(seats: Iterable[Seat]) -> str:
    return " or ".join(seat.label for seat in seats)


def percent(estimate: Estimate) -> str:
    return f"{100 * estimate.mean:.1f}±{100 * estimate.error:.1f}%"


def with_error(estimate: Estimate, form: str = ".2f") -> str:
    return f"{estimate.mean:{form}}±{estimate.error:{form.lstrip('+z')}}"


def simulated(progress: Progress) -> str:
    layouts, solved = progress.layouts, progress.solved
    valued = f"{solved:,} solved exactly and the rest by the net" if solved else "valued by the net"
    valued = "all solved exactly" if solved == layouts else valued
    return f"Over {count(layouts, 'layout')} {progress.basis}, {valued}. ± is a standard error."
