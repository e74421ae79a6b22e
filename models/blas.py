"""Keeping NumPy's matrix products to one thread while a net runs.

BLAS splits a product among all cores, and its threads spin as they wait for each other. Our
products are too small to gain from that, and on a busy machine they cost several times as much.
"""

from __future__ import annotations

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import numpy  # noqa: F401 (a library must be loaded before it can be found)
from threadpoolctl import OpenBLASController, ThreadpoolController

_lock = threading.Lock()
_limits: list[Any] = []


@contextmanager
def one_thread() -> Iterator[None]:
    """A decorator too. A program that uses us has its own setting back when the last net ends."""
    with _in_control():
        _limits.append(_blas().limit(limits=1))
    try:
        yield
    finally:
        with _in_control():  # only the first limit, which is the last to go, remembers more than 1
            _limits.pop().restore_original_limits()


@contextmanager
def _in_control() -> Iterator[None]:
    """threadpoolctl heeds only the first thread to set a limit, until that thread lets go."""
    with _lock:
        yield
        OpenBLASController.clear_controlling_thread()


@cache
def _blas() -> Any:
    return ThreadpoolController().select(user_api="blas")
