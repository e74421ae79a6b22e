"""Who a name in a record stands for."""

from __future__ import annotations

import re
import unicodedata

from assistant.bridge import Player

# Programs fill empty seats with these. Scoring them would pool strangers under one name.
_NOBODY = re.compile(
    r"""
    ~~.* | (gib|robot)\b.* | (gib|robot)\d+
    | (north|east|south|west|nord|ost|süd|sud|est|ouest|noord|oost|zuid|[nesw]|ns|ew) \W* \d*
    | (player|pair|team|table|guest|visitor|sub|substitute|human) \W* [nesw]? \W* \d*
    | unknown | anonymous | anon | nn | n/a | none | null | bye | phantom | sit\W?out
    | [\W_]*
    """,
    re.VERBOSE,
)


def name_key(name: str) -> str:
    """The same for every letter case, spacing and Unicode spelling of a name."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def player_key(player: Player | None) -> str | None:
    """A person's identity: the federation id if given, else the name.

    `None` for an empty seat, a robot or a placeholder.
    """
    if player is None:
        return None
    name = name_key(player.name)
    # Scoring programs give visitors the number 0, which would make them all one person.
    number = name_key(player.federation_id or "").lstrip("0")
    if number:
        return f"id:{number}"
    return None if _NOBODY.fullmatch(name) else f"name:{name}"
