from .facade import Club as Club
from .people.masking import Pseudonyms as Pseudonyms
from .reports.digest_pages import LAYOUTS as LAYOUTS
from .reports.sections import sections as sections
from .results import (
    EVERYTHING as EVERYTHING,
    Audience as Audience,
    BlindReview as BlindReview,
    Digest as Digest,
    Dossier as Dossier,
    Exhibit as Exhibit,
    History as History,
    Import as Import,
    ImportProgress as ImportProgress,
    ImportSummary as ImportSummary,
    Section as Section,
    Selection as Selection,
    Suggestion as Suggestion,
    Verdict as Verdict,
)
