"""What a director awarded in place of a result: "A6040", "Ave+/Ave-", "A+-" or "60%-40%"."""

from __future__ import annotations

import re

from assistant.bridge import Percentages

_AVERAGES = {"+": 60.0, "=": 50.0, "": 50.0, "-": 40.0}  # Law 12C2
_NUMBER = r"(?:100|[0-9]{1,2})(?:[.,][0-9]+)?"
_AVERAGE = r"(?:AVERAGE|AVE|AVG|AV|A)"
_WORDS = {"PLUS": "+", "MINUS": "-", "−": "-", "–": "-"}
_SPELLINGS = tuple(
    re.compile(rf"(?:ADJUSTED|ADJ)?:?(?:NS)?(?:{spelling})")
    for spelling in (
        r"A(100|[0-9]{2})(100|[0-9]{2})",
        rf"{_AVERAGE}?({_NUMBER})%?(?:[-/:;]|[,;]?EW|(?<=%),?){_AVERAGE}?({_NUMBER})%?",
        rf"{_AVERAGE}([-+=]?)[/:;,]?(?:EW)?{_AVERAGE}([-+=]?)",
        rf"{_AVERAGE}([-+=])/?([-+=])",
        rf"{_AVERAGE}([-+=]?)()",
        rf"{_AVERAGE}?({_NUMBER})%()",
        r"A([0-9]{2})()",
    )
)
_ONE_SIDED = 4  # the spellings from this one on say nothing of the other side
_ADJUSTED = re.compile(
    r"\s*+(?:(?:NS|EW)\s*+)?(?:A(?:[-+=0-9]|\s*$|\s+[-+=0-9]|/A)|AV|ADJ|W(?:EIGHT|\s*[0-9]|\s*$)|.*%"
    r"|[456]0 ?[-/:] ?[456]0\s*$)",
    re.IGNORECASE,
)
_LONGEST = 60


def is_adjusted(text: str) -> bool:
    """Whether this stands where a contract or a score would, and is a director's ruling."""
    return bool(_ADJUSTED.match(text))


def percentages_of(text: str, other: str = "") -> Percentages | None:
    """North-South's and East-West's, from one text for both or from each side's own column.

    A side of which nothing is said gets the rest of 100. `None` if no percentage is stated, as
    in a weighted score.
    """
    if text.lstrip().upper().startswith("EW"):
        turned = percentages_of(text.upper().replace("EW", "", 1).replace("NS", "EW")[:_LONGEST])
        return turned and (turned[1], turned[0])
    (north_south, east_west), (own, theirs) = _stated(text), _stated(other)
    if north_south is None:
        if own is None or theirs is None:
            return None if own is None else (round(100 - own, 2), own)
        return own, theirs  # both sides' scores, in the wrong column
    if east_west is None:
        east_west = round(100 - north_south, 2) if own is None else own
    return north_south, east_west


def numbers_of(north_south: str, east_west: str) -> tuple[float, float]:
    """Two sides' matchpoints; zeros unless both are given."""
    if not all(re.fullmatch(r"[0-9]{1,6}(?:[.,][0-9]+)?", won) for won in (north_south, east_west)):
        return 0, 0
    return float(north_south.replace(",", ".")), float(east_west.replace(",", "."))


def share_of(north_south: str, east_west: str, top: float = 0) -> Percentages | None:
    """The percentages that these matchpoints come to: of `top` if they fit it, or of their sum."""
    ours, theirs = numbers_of(north_south, east_west)
    if not (ours or theirs):
        return None
    whole = top if top >= max(ours, theirs) else ours + theirs
    return round(100 * ours / whole, 2), round(100 * theirs / whole, 2)


def text_of(percentages: Percentages) -> str:
    """What `percentages_of` reads back."""
    return "{:g}%/{:g}%".format(*percentages)


def _stated(text: str) -> tuple[float | None, float | None]:
    plain = "".join(text[:_LONGEST].upper().split())
    for word, sign in _WORDS.items():
        plain = plain.replace(word, sign)
    for place, spelling in enumerate(_SPELLINGS):
        if parts := spelling.fullmatch(plain):
            return _percentage(parts[1]), _percentage(parts[2]) if place < _ONE_SIDED else None
    return None, None


def _percentage(text: str) -> float:
    return _AVERAGES[text] if text in _AVERAGES else min(float(text.replace(",", ".")), 100.0)
