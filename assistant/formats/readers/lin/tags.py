"""LIN's `tag|value|` pairs."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from assistant.errors import LimitError
from assistant.formats import limits

_KNOWN = "md|qx|vg|pn|rs|st|rh|ah|sv|mb|an|pc|mc|nt|pg"
_TAGS = frozenset(_KNOWN.split("|"))
_OPENS_WITH_TAG = re.compile(rf"\s*(?:{_KNOWN}) ?\|", re.IGNORECASE)
_TEXT_TAGS = ("an", "nt", "ah")


def tagged_lines(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, list[str], list[str]]]:
    """Each line's number, tags and values. A pair that a line break cuts goes with its end."""
    number, cut = 0, ""
    for number, line in lines:
        if cut and _OPENS_WITH_TAG.match(line):
            if "|" in cut:  # the line before merely lacked its last bar
                yield number - 1, *_pairs([*cut.split("|"), ""])[:2]
        elif cut:
            line = cut + (" " if cut.startswith(_TEXT_TAGS) and "|" in cut else "") + line
        fields = line.split("|")
        if len(fields) % 2 and not fields[-1] and _TAGS.issuperset(tags := fields[:-1:2]):
            cut = ""
            yield number, tags, fields[1::2]
            continue
        tags, values, cut = _pairs(fields)
        if len(cut) > limits.RECORD_ITEMS:
            raise LimitError(f"A value on line {number} is past the limit on length.")
        yield number, tags, values
    if "|" in cut:
        yield number, *_pairs([*cut.split("|"), ""])[:2]


def _pairs(fields: list[str]) -> tuple[list[str], list[str], str]:
    """Pair the fields, finding the step again after a stray bar. Also returns what is left over."""
    tags: list[str] = []
    values: list[str] = []
    strays: dict[int, list[str]] = {}  # what follows a bar in a text, by the place of its value
    at, cut = 0, ""
    while at < len(fields) - 1:
        tag = fields[at].strip().lower()
        if not _is_tag(tag, fields[at + 1]):
            if tag and tags and tags[-1] in _TEXT_TAGS:
                strays.setdefault(len(values) - 1, []).append(fields[at])
            at += 1
        elif at + 2 == len(fields):
            cut = f"{tag}|{fields[-1]}"
            break
        else:
            tags.append(tag)
            values.append(fields[at + 1])
            at += 2
    for place, words in strays.items():
        values[place] = "|".join([values[place], *words])
    rest = fields[-1].strip()
    return tags, values, cut or (rest if len(rest) <= 2 else "")


def _is_tag(word: str, following: str) -> bool:
    """LIN has dozens of display tags. Two stray letters before a known tag are not one of them."""
    return word in _TAGS or (len(word) == 2 and word.isalnum() and following not in _TAGS)
