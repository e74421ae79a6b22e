"""Comparing the scores made on one board (Law 78). Scores in and awards out are North-South's."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from enum import Enum

from assistant.bridge.contract import imps


class Method(Enum):
    MATCHPOINTS = "matchpoints"
    CROSS_IMPS = "cross-IMPs"
    BUTLER = "Butler"

    @classmethod
    def named(cls, scoring: str) -> Method | None:
        """The method meant by a record's words, such as "MP" or "IMP;Butler"."""
        words = scoring.casefold()
        return next((method for sign, method in _SIGNS if sign in words), None)

    @property
    def unit(self) -> str:
        return "%" if self is Method.MATCHPOINTS else "IMPs"

    def __str__(self) -> str:
        return self.value


# "imp" comes before "mp", which it contains.
_SIGNS = (
    ("butler", Method.BUTLER),
    ("imp", Method.CROSS_IMPS),
    ("mp", Method.MATCHPOINTS),
    ("match", Method.MATCHPOINTS),
    ("bam", Method.MATCHPOINTS),
)


def matchpoints(scores: Sequence[int], tables: int | None = None) -> list[float]:
    """Two for each score beaten and one for each tied.

    With fewer scores than `tables`, Neuberg's formula scales them to a top of `2 * (tables - 1)`.
    """
    ordered, played = sorted(scores), len(scores)
    return [
        (bisect_left(ordered, score) + bisect_right(ordered, score)) * (tables or played) / played
        - 1
        for score in scores
    ]


def percentages(scores: Sequence[int], tables: int | None = None) -> list[float]:
    """Matchpoints as a share of the top, from 0 to 100. Needs two tables or more."""
    top = 2 * ((tables or len(scores)) - 1)
    return [100 * won / top for won in matchpoints(scores, tables)]


def cross_imps(scores: Sequence[int]) -> list[float]:
    """The mean of the IMPs against each other table. Needs two scores or more."""
    frequencies = Counter(scores)
    totals = {
        score: sum(imps(score - other) * times for other, times in frequencies.items())
        for score in frequencies
    }
    return [totals[score] / (len(scores) - 1) for score in scores]


def butler_datum(scores: Sequence[int]) -> int:
    """The mean score to the nearest ten, with halves away from zero.

    From four scores up, a tenth of them, and at least one, are first dropped from each end.
    """
    dropped = max(1, len(scores) // 10) if len(scores) >= 4 else 0
    kept = sorted(scores)[dropped : len(scores) - dropped]
    tens = (abs(sum(kept)) + 5 * len(kept)) // (10 * len(kept))
    return 10 * tens if sum(kept) >= 0 else -10 * tens


def butler_imps(scores: Sequence[int]) -> list[int]:
    datum = butler_datum(scores)
    return [imps(score - datum) for score in scores]


def artificial(percentage: float, method: Method) -> float:
    """What a director's award is worth. At IMPs, average-plus is three (Law 12C2)."""
    if method is Method.MATCHPOINTS:
        return percentage
    return 3 * ((percentage > 50) - (percentage < 50))


def awards(scores: Sequence[int], method: Method, tables: int) -> Sequence[float]:
    """What each of two or more scores is worth, in the method's unit."""
    if method is Method.MATCHPOINTS:
        return percentages(scores, tables)
    return cross_imps(scores) if method is Method.CROSS_IMPS else butler_imps(scores)
