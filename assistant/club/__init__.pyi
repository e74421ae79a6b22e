from .facade import Club as Club
from .people.masking import Pseudonyms as Pseudonyms
from .reports.digest_pages import LAYOUTS as LAYOUTS
from .reports.evidence import (
    LEVELS_START as LEVELS_START,
    hits as hits,
    parts as parts,
    summary as summary,
)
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
    Point as Point,
    Selection as Selection,
    Suggestion as Suggestion,
    Verdict as Verdict,
)
from .results.dossiers import leading_detector as leading_detector
