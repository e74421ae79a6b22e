"""The Kibitz engine. Its public API is what docs/scripting.md lists; all else may change."""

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
    from assistant.analysis.prediction import Prediction
    from assistant.club import Club
    from assistant.collusion.reports import Detector, Finding, Level, Standing, Suspects
    from assistant.engine import Contents, Engine
    from assistant.evaluation import DealPoints, HandPoints, PartnershipPoints
    from assistant.formats import Encoded, Notice, Place, Skipped, Source, Upload
    from assistant.questions.answer import Answer, Table
    from assistant.questions.conversation import Conversation
    from assistant.results import Audience, ImportSummary, Selection
    from assistant.solver import Solution
else:
    __getattr__ = on_first_use(
        {
            "assistant.analysis.prediction": ("Prediction",),
            "assistant.club": ("Club",),
            "assistant.collusion.reports": ("Detector", "Finding", "Level", "Standing", "Suspects"),
            "assistant.engine": ("Contents", "Engine"),
            "assistant.evaluation": ("DealPoints", "HandPoints", "PartnershipPoints"),
            "assistant.formats": ("Encoded", "Notice", "Place", "Skipped", "Source", "Upload"),
            "assistant.questions.answer": ("Answer", "Table"),
            "assistant.questions.conversation": ("Conversation",),
            "assistant.results": ("Audience", "ImportSummary", "Selection"),
            "assistant.solver": ("Solution",),
        }
    )

__all__ = [
    "AmbiguousError",
    "Answer",
    "Audience",
    "Club",
    "ClubError",
    "ClubFileError",
    "Contents",
    "Conversation",
    "DealPoints",
    "Detector",
    "Encoded",
    "Engine",
    "Finding",
    "HandPoints",
    "IllegalError",
    "ImportSummary",
    "IncompleteError",
    "KibitzError",
    "Level",
    "LimitError",
    "NotUnderstoodError",
    "Notice",
    "PartnershipPoints",
    "Place",
    "Prediction",
    "Selection",
    "Skipped",
    "Solution",
    "SolverError",
    "SolverTimeoutError",
    "Source",
    "Standing",
    "Suspects",
    "Table",
    "UnreadableError",
    "Upload",
]
