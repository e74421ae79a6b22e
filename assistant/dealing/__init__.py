"""Random deals to order. Every deal that meets the constraints is equally likely."""

from assistant.dealing.sampling import practice_deals, sample_layouts

__all__ = ["practice_deals", "sample_layouts"]
