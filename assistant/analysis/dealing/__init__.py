"""Random deals to order. Every deal that meets the constraints is equally likely."""

from assistant.analysis.dealing.sampling import practice_deals, sample_layouts

__all__ = ["practice_deals", "sample_layouts"]
