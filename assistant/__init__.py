"""The Kibitz engine.

The public API is the names below, those of `assistant.bridge` and `assistant.formats`, and whatever
the engine's methods return. Everything else may change.
"""

from typing import TYPE_CHECKING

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
from assistant.lazy import on_first_use

if TYPE_CHECKING:
    from assistant.collusion.agreements import Agreements
    from assistant.collusion.reports import Detector, Level
    from assistant.engine import Engine
    from assistant.formats import Notice, Skipped, Source, Upload
    from assistant.results import Audience, Selection, Verdict
else:
    __getattr__ = on_first_use(
        {
            "assistant.collusion.agreements": ("Agreements",),
            "assistant.collusion.reports": ("Detector", "Level"),
            "assistant.engine": ("Engine",),
            "assistant.formats": ("Notice", "Skipped", "Source", "Upload"),
            "assistant.results": ("Audience", "Selection", "Verdict"),
        }
    )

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
