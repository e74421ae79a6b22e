"""How the interpreter shares its time among threads, and when it collects garbage.

These settings belong to a whole program, so only our own programs make them. The nets limit their
own threads wherever they run: see `models.blas`.
"""

from __future__ import annotations

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

SELDOM = (20_000,)
"""The collector's default of every 700 objects takes a third of a long report, though imports and
reports make few cycles."""
BRIEFLY = (10_000, 5, 1000)
"""A full collection walks every board of a long file, and no key is answered while it does."""

# Drawing, SQLite and sockets let go of the interpreter often, and each time a busy thread keeps it
# for this long.
_SWITCH_SECONDS = 0.0005


def collect_seldom() -> None:
    """For a program that does one job and ends."""
    gc.set_threshold(*SELDOM)


@contextmanager
def responsive(collecting: tuple[int, ...]) -> Iterator[None]:
    """For a program that must answer keys or commands while its threads work."""
    interval, thresholds = sys.getswitchinterval(), gc.get_threshold()
    sys.setswitchinterval(_SWITCH_SECONDS)
    gc.set_threshold(*collecting)
    try:
        yield
    finally:
        sys.setswitchinterval(interval)
        gc.set_threshold(*thresholds)
