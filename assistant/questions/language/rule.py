"""A rule of the grammar: some forms of words, with slots, and the query that they mean."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from functools import cached_property

from assistant.formats.typed.phrases import cards_named
from assistant.questions.language import vocabulary as words
from assistant.questions.language.queries import Query

_NUMBER = (words.NUMBER, words.number)
# In a form, <name> is a slot. Its value becomes the query's field of that name.
_SLOTS: Mapping[str, tuple[str, Callable[[str], object]]] = {
    **dict.fromkeys(["who", "about", "viewer"], (words.WHO, words.who)),
    **dict.fromkeys(["declarer", "leader"], (words.SEAT, words.seat)),
    **dict.fromkeys(["trick", "count", "calls", "by", "taken", "making"], _NUMBER),
    **dict.fromkeys(["missing", "left", "right", "long", "short"], _NUMBER),
    **dict.fromkeys(["ours", "theirs"], (r"[+-]?\d{1,5}", int)),
    **dict.fromkeys(["assuming", "constraints", "name"], (r".+?", str)),
    "seed": (r"\d{1,18}", int),
    "number": (r"\d{1,6}", str),
    "slam": ("game|slam", lambda zone: zone == "slam"),
    "room": ("open|closed", str),
    "strain": (words.STRAIN, words.strain),
    "contract": (words.CONTRACT, words.contract),
    "after": (words.CARDS, lambda cards: tuple(cards_named(cards))),
    "card": (words.ONE_CARD, words.card),
    "led": (words.LED, words.led),
    "call": (words.CALL, words.call),
    "sign": (r"\+|-|plus|minus|down|off|light", lambda sign: 1 if sign in ("+", "plus") else -1),
    "at_matchpoints": ("match ?points|mps?|pairs|imps|teams", lambda form: form[0] in "mp"),
    "scoring": ("match ?points|mps?|cross[ -]?imps|x-?imps|imps|butler", str),
    "vulnerable": (r"(?:not |non[ -]?)?vul(?:nerable)?|nv|red|white", lambda v: v[0] in "vr"),
}


class Rule:
    def __init__(self, build: Callable[..., Query], examples: str, *forms: str) -> None:
        """`examples`, with bars between them, are offered in help and after a near miss."""
        self.examples = tuple(filter(None, examples.split(" | ")))
        self._build, self._forms = build, forms

    @cached_property
    def _patterns(self) -> list[re.Pattern[str]]:
        return [re.compile(_with_slots(form)) for form in self._forms]

    def match(self, text: str) -> Query | None:
        for pattern in self._patterns:
            if found := pattern.fullmatch(text):
                filled = {g.rpartition("_")[0]: v for g, v in found.groupdict().items() if v}
                return self._build(**{slot: _SLOTS[slot][1](v) for slot, v in filled.items()})
        return None


def _with_slots(form: str) -> str:
    # A form may offer one slot in two places, so each group's name ends in its position.
    return re.sub(r"<(\w+)>", lambda m: f"(?P<{m[1]}_{m.start()}>{_SLOTS[m[1]][0]})", form)
