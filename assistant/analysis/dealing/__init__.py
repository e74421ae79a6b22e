"""Random deals to order. Every deal that meets the constraints is equally likely."""

from assistant.analysis.dealing.sampling import (
    MAX_PRACTICE_DEALS,
    practice_deals,
    sample_layouts,
)

__all__ = ["MAX_PRACTICE_DEALS", "practice_deals", "sample_layouts"]
