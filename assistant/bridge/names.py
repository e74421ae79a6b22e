"""Who a name in a record stands for."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache

from assistant.bridge.board import Player

_ROBOT = re.compile(
    r"~(?!sit\W?out).*"
    r"|((advanced|basic|bbo) )?(gib|robot)(\W+(advanced|basic|north|east|south|west))?\W*\d*"
)
# Programs fill empty seats with these. Scoring them would pool strangers under one name.
_NOBODY = re.compile(
    r"""
    (north|east|south|west|nord|ost|süd|sud|est|ouest|noord|oost|zuid|[nesw]|ns|ew) \W* \d*
    | (player|pair|team|table|guest|visitor|sub|substitute|human|dummy) \W*+ [nesw]? \W*+ \d*
    | unknown | anonymous | anon | private | not\sspecified | n\.?\s?n\.? | n/a
    | none | null | bye | phantom | ~?sit\W?out
    | [\W_]*
    """,
    re.VERBOSE,
)

# What Windows-1252 makes of another code page: symbols among the letters, or accents on end.
_GARBLED = re.compile("[ƒ‚„…†‡ˆ‰‹›•˜€¡-©«¬¯-³µ¶¸¹»-¿×÷]|[À-ÿ]{4}|[‘’“”ŠŒŽšœžŸ].[‘’“”™–—]")
_LOST_LETTERS = re.compile(r"\ufffd|\?\?")
_SHARED_NUMBER = re.compile("9{4,}|8{8,}")


def fold(text: str) -> str:
    """The same for every letter case, spacing and Unicode spelling."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def is_garbled(name: str) -> bool:
    """Whether it seems to have been read in the wrong code page."""
    return bool(_GARBLED.search(name))


@lru_cache(maxsize=1024)  # an import meets the same few names board after board
def name_key(name: str) -> str:
    """The same for every way of typing a name, and with RealBridge's empty id after it."""
    # In a garbled name, a letter's case may be all that tells two people apart.
    return (name if is_garbled(name) else fold(name).replace("’", "'")).strip(" ").rstrip("# ")


@lru_cache(maxsize=1024)
def player_key(player: Player | None) -> str | None:
    """A name with its federation id, if any. `None` for an empty seat, a robot or a placeholder.

    A name that has lost letters may be anybody's, unless it has an id.
    """
    if player is None:
        return None
    name, number = name_key(player.name), own_number(player)
    if not name or _LOST_LETTERS.search(name):
        return f"id:{number}:{name}" if number else None
    if _ROBOT.fullmatch(name) or _NOBODY.fullmatch(name):
        return None
    return f"id:{number}:{name}" if number else f"name:{name}"


def own_number(player: Player) -> str:
    """The federation id, unless it is one that a program gives to all visitors."""
    number = fold(player.federation_id or "").lstrip("0").removesuffix(".0")  # a spreadsheet's
    return "" if _SHARED_NUMBER.fullmatch(number) else number


@lru_cache(maxsize=1024)
def is_robot(player: Player | None) -> bool:
    return bool(player and _ROBOT.fullmatch(name_key(player.name)))


def unaccented(name: str) -> str:
    """Without its letter case, accents or extra spaces."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())


def words_of(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+", unaccented(name))


def abbreviates(short: str, full: str) -> bool:
    """As "A. Fern", "Fern, Ann", "Fern" and no name at all do "Ann Fern".

    Paul Fern is not Paula Fern, nor is John Fern short for John Fern Jr.
    """
    words, spare = words_of(short), words_of(full)
    if words and not any(len(word) > 1 and word in spare for word in words):
        return words == spare
    for word in sorted(words, key=len, reverse=True):
        if not (match := next((each for each in spare if word in (each, each[0])), "")):
            return False
        spare.remove(match)
    return len(words) < 2 or all(len(initial) == 1 for initial in spare)
