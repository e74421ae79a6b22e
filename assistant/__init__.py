"""The Kibitz engine.

The public API is the names below, the values of `assistant.bridge`, and whatever the engine's
methods return. Everything else may change.
"""

from assistant.collusion.agreements import Agreements
from assistant.collusion.reports import Detector, Level
from assistant.engine import Engine
from assistant.errors import (
    AmbiguousError,
    ClubError,
    ClubFileError,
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
from assistant.results import Audience, Selection, Verdict

__all__ = [
    "Agreements",
    "AmbiguousError",
    "Audience",
    "ClubError",
    "ClubFileError",
    "Detector",
    "Engine",
    "IllegalError",
    "IncompleteError",
    "KibitzError",
    "Level",
    "LimitError",
    "NotUnderstoodError",
    "Notice",
    "Selection",
    "Skipped",
    "SolverError",
    "SolverTimeoutError",
    "Source",
    "UnreadableError",
    "Upload",
    "Verdict",
]
