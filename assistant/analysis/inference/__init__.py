"""What an auction says about the hands that a player cannot see, as learned from experts."""

from assistant.analysis.inference.reading import AuctionReader, HandInference, Range

__all__ = ["AuctionReader", "HandInference", "Range"]
