"""From written holdings to cards: national letters for honours, and x for a small card."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from assistant.bridge import Hand
from assistant.errors import UnreadableError
from assistant.formats import notation, spots
from assistant.formats.remarks import quote

Written = tuple[str, ...]
"""A hand's four holdings as they were typed, spades first."""

_LANGUAGES = {
    "English": dict(zip("AKQJ", "AKQJ", strict=True)),
    "French": dict(zip("A1RDV", "AAKQJ", strict=True)),
    "German": dict(zip("AKDB", "AKQJ", strict=True)),
    "Dutch": dict(zip("AHVB", "AKQJ", strict=True)),
    "Scandinavian": dict(zip("AEKDBJ", "AAKQJJ", strict=True)),
}
_SMALL = set("T98765432X")
LETTERS = "".join(sorted(_SMALL.union("0", *_LANGUAGES.values())))
"""All that can be in a holding, in any language. Swedish adds "Kn" for the jack."""


@dataclass(frozen=True, slots=True)
class Spelling:
    """One way to read some hands."""

    language: str
    hands: tuple[Hand, ...]
    spots_assumed: bool


def ranks_of(holding: str) -> str:
    """A character a card."""
    return re.sub(r"[-,\s]", "", holding.upper()).replace("10", "T").replace("KN", "B")


def spellings(hands: Sequence[Written]) -> list[Spelling]:
    """Each different reading of these hands, in one language throughout. There is at least one.

    Raises `UnreadableError` or `IllegalError` if no language fits.
    """
    ranks = [[ranks_of(holding) for holding in hand] for hand in hands]
    letters = {letter for hand in ranks for holding in hand for letter in holding} - _SMALL
    found: dict[tuple[Hand, ...], Spelling] = {}
    for language, honours in _LANGUAGES.items():
        if letters <= honours.keys():
            table = str.maketrans(honours)
            english = {at: ".".join(hand).translate(table) for at, hand in enumerate(ranks)}
            dealt = tuple(notation.hand_of(h.split(".")) for h in spots.filled(english).values())
            assumed = any("X" in hand for hand in english.values())
            found.setdefault(dealt, Spelling(language, dealt, assumed))
    if not found:
        stranger = min(letters - _LANGUAGES["English"].keys(), key=lambda c: (c in LETTERS, c))
        holding = next(h for hand in hands for h in hand if stranger in ranks_of(h))
        raise UnreadableError(f"{stranger!r} in {quote(holding)} is not a card.")
    return list(found.values())
