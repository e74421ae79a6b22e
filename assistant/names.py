"""Who a name in a record stands for."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache

from assistant.bridge import Player

_ROBOT = re.compile(
    r"~~.*|((advanced|basic|bbo) )?(gib|robot)(\W+(advanced|basic|north|east|south|west))?\W*\d*"
)
# Programs fill empty seats with these. Scoring them would pool strangers under one name.
_NOBODY = re.compile(
    r"""
    (north|east|south|west|nord|ost|süd|sud|est|ouest|noord|oost|zuid|[nesw]|ns|ew) \W* \d*
    | (player|pair|team|table|guest|visitor|sub|substitute|human) \W* [nesw]? \W* \d*
    | unknown | anonymous | anon | private | not\sspecified | n\.?\s?n\.? | n/a
    | none | null | bye | phantom | sit\W?out
    | [\W_]*
    """,
    re.VERBOSE,
)


@lru_cache(maxsize=1024)  # an import meets the same few names board after board
def name_key(name: str) -> str:
    """The same for every letter case, spacing and Unicode spelling of a name."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


@lru_cache(maxsize=1024)
def player_key(player: Player | None) -> str | None:
    """A person's identity: the federation id if given, else the name.

    `None` for an empty seat, a robot or a placeholder.
    """
    if player is None:
        return None
    name, number = name_key(player.name), own_number(player)
    if _ROBOT.fullmatch(name) or (_NOBODY.fullmatch(name) and (name or not number)):
        return None
    return f"id:{number}" if number else f"name:{name}"


def own_number(player: Player) -> str:
    """The federation id, unless it is one that scoring programs give to all visitors."""
    number = name_key(player.federation_id or "").lstrip("0")
    return "" if re.fullmatch("9{4,}", number) else number


def is_robot(player: Player | None) -> bool:
    return bool(player and _ROBOT.fullmatch(name_key(player.name)))


def unlike(name: str, other: str) -> bool:
    """Whether two names have no word in common, and so are hardly one person's."""
    words, other_words = (set(re.findall(r"[^\W\d]{2,}", name_key(each))) for each in (name, other))
    return bool(words and other_words) and not words & other_words
