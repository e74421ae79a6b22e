"""How the interpreter shares its time among threads, and when it collects garbage.

These settings belong to a whole program, so only our own programs make them. The nets limit their
own threads wherever they run: see `models.blas`.
"""

from __future__ import annotations

import atexit
import gc
import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

# Drawing, SQLite and sockets let go of the interpreter often, and each time a busy thread keeps it
# for this long.
_SWITCH_SECONDS = 0.0005
# The collector's default of every 700 objects takes a third of a long report, though imports and
# reports make few cycles.
_OBJECTS_A_COLLECTION = 20_000
_LARGEST_REUSED_BLOCK = 30_000_000


def tune_for_command() -> None:
    """For a program that does one job and ends."""
    # The nets share out their own work. BLAS's threads would only spin while the program loads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(5 * _OBJECTS_A_COLLECTION)  # more than its imports make
    atexit.register(gc.freeze)  # or Python walks every object once more on its way out
    # glibc hands freed memory back to the system until it has seen a larger block freed, so the
    # nets' arrays would be paged in afresh at each layer. These zeros are never paged in at all.
    bytes(_LARGEST_REUSED_BLOCK)


def tuned_for_bot() -> AbstractContextManager[None]:
    return _responsive(_OBJECTS_A_COLLECTION)


def tuned_for_app() -> AbstractContextManager[None]:
    """A full collection walks every board of a long file, and no key is answered while it does."""
    return _responsive(10_000, 5, 1000)


@contextmanager
def _responsive(*collecting: int) -> Iterator[None]:
    """For a program that must answer keys or commands while its threads work."""
    interval, thresholds = sys.getswitchinterval(), gc.get_threshold()
    sys.setswitchinterval(_SWITCH_SECONDS)
    gc.set_threshold(*collecting)
    try:
        yield
    finally:
        sys.setswitchinterval(interval)
        gc.set_threshold(*thresholds)
