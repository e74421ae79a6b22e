"""The Kibitz engine.

The public API is the names below, the values of `assistant.bridge`, and whatever the engine's
methods return. Everything else may change.
"""

from assistant.collusion.reports import Level
from assistant.engine import Engine
from assistant.errors import (
    AmbiguousError,
    ClubError,
    IllegalError,
    IncompleteError,
    KibitzError,
    LimitError,
    NotUnderstoodError,
    SolverError,
    SolverTimeoutError,
    UnreadableError,
)
from assistant.formats import Notice, Skipped, Source, Upload

__all__ = [
    "AmbiguousError",
    "ClubError",
    "Engine",
    "IllegalError",
    "IncompleteError",
    "KibitzError",
    "Level",
    "LimitError",
    "NotUnderstoodError",
    "Notice",
    "Skipped",
    "SolverError",
    "SolverTimeoutError",
    "Source",
    "UnreadableError",
    "Upload",
]
