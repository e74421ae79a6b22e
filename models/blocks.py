"""Laying features out in a vector."""


class Blocks:
    """Hands out consecutive blocks."""

    def __init__(self) -> None:
        self.size = 0

    def take(self, width: int) -> int:
        """Where the next block starts."""
        self.size += width
        return self.size - width
