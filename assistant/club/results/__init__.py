"""The frozen values that a club takes and returns. Importing them loads nothing heavy."""

from assistant.club.results.cases import Audience, BlindBoard, BlindFile, BlindReview
from assistant.club.results.digests import Digest, Mark, Move, Priority
from assistant.club.results.dossiers import (
    EVERYTHING,
    Dismissal,
    Dossier,
    Exhibit,
    Field,
    Note,
    Point,
    Section,
    Selection,
    Verdict,
)
from assistant.club.results.imports import Import, ImportProgress, ImportSummary
from assistant.club.results.members import History, NameList, PlayedBoard, Suggestion

__all__ = [
    "EVERYTHING",
    "Audience",
    "BlindBoard",
    "BlindFile",
    "BlindReview",
    "Digest",
    "Dismissal",
    "Dossier",
    "Exhibit",
    "Field",
    "History",
    "Import",
    "ImportProgress",
    "ImportSummary",
    "Mark",
    "Move",
    "NameList",
    "Note",
    "PlayedBoard",
    "Point",
    "Priority",
    "Section",
    "Selection",
    "Suggestion",
    "Verdict",
]
