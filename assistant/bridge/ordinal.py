"""The base of the enums that also index tables."""

from enum import IntEnum


class Ordinal(IntEnum):
    """An index that is always true, so that `if declarer:` does not lose North."""

    def __bool__(self) -> bool:
        return True

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)
