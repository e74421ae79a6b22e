"""Settings of the interpreter that keep keys answered while threads work."""

from __future__ import annotations

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

# A frame lets go of the interpreter many times, and a busy thread keeps it this long each time.
_SWITCH_SECONDS = 0.0005
# A full collection walks every board of a long file, and stops everything while it does.
_COLLECT_AFTER = (10_000, 5, 1000)


@contextmanager
def responsive() -> Iterator[None]:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy's idle threads would spin
    interval, thresholds = sys.getswitchinterval(), gc.get_threshold()
    sys.setswitchinterval(_SWITCH_SECONDS)
    gc.set_threshold(*_COLLECT_AFTER)
    try:
        yield
    finally:
        sys.setswitchinterval(interval)
        gc.set_threshold(*thresholds)
