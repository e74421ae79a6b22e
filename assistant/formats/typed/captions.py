"""What is written around typed hands: board, dealer, vulnerability, auction, contract and lead."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from assistant.bridge import Seat
from assistant.errors import KibitzError
from assistant.formats import notation
from assistant.formats.draft import Draft
from assistant.formats.notation import Outcome
from assistant.formats.typed.auctions import calls_of, looks_like_calls
from assistant.formats.typed.tidying import SEAT, SEAT_WORDS

_SIDES = (
    r"none|nil|love(?:\ all)?|neither|both|(?:game\ )?all|n[-/]?s|e[-/]?w|north-south|east-west"
)
_CAPTIONS = tuple(
    re.compile(rf"\b{pattern}[,;.:]?", re.IGNORECASE)
    for pattern in (
        r"(?:board|bd)\.? ?[:#]? ?(?P<number>[0-9]{1,4})(?!\w|\.\w)",
        rf"(?:dealer|dlr) *[:=]? *(?P<dealer>{SEAT})\b",
        rf"(?P<dealer>{SEAT}) (?:deals|dealer)\b",
        rf"vul(?:n|nerable|nerability)?\.? *[:=]? *(?P<vulnerable>{_SIDES})\b",
        rf"(?P<vulnerable>{_SIDES}) vul(?:n|nerable)?\b",
        r"(?P<vulnerable>love all|game all)\b",
        rf"(?P<dealer>{SEAT}) ?/ ?(?P<vulnerable>{_SIDES})\b",
        r"(?:opening )?lead *:? *(?P<lead>\S ?(?:10|\w)|(?:10|\w)\S)(?!\w)",
        r"contract *:? *(?P<contract>[1-7][^,;.]*)",
        r"(?:auction|bidding) *:(?P<auction>.*)",
        rf"(?P<contract>[1-7](?:nt|[shdcn♠♥♦♣])x* ?(?:by )?(?:{SEAT})x* ?(?:=|[-+]\d\b))",
    )
)
_COLUMN_HEADS = re.compile(rf"\s*({SEAT})(?:\s+(?:{SEAT})){{3}}\s*", re.IGNORECASE)


@dataclass(slots=True)
class Captions:
    facts: dict[str, list[str]] = field(default_factory=dict)
    outcomes: list[Outcome] = field(default_factory=list)
    _first_column: Seat | None = None

    def take(self, line: str) -> str:
        """Note the line's captions, and return it with them blanked out."""
        if heads := _COLUMN_HEADS.fullmatch(line):
            self._first_column = SEAT_WORDS.get(heads[1].lower())
            return ""
        for caption in () if _outcome_in(line) else _CAPTIONS:
            line = caption.sub(self._note, line)
        if outcome := _outcome_in(line):
            self.outcomes.append(outcome)
        elif looks_like_calls(line):
            self.facts.setdefault("auction", []).append(line)
        else:
            return line
        return ""

    def _note(self, caption: re.Match[str]) -> str:
        for name, value in caption.groupdict().items():
            if value and value.strip():
                self.facts.setdefault(name, []).append(value)
        return " " * len(caption[0])

    def describe(self, draft: Draft) -> None:
        """Add the captions to the board. One that cannot be read becomes a doubt."""
        first = {name: values[0] for name, values in self.facts.items()}
        draft.number = first.get("number")
        draft.dealer = SEAT_WORDS.get(first.get("dealer", "").lower())
        with draft.doubting():
            if "vulnerable" in first:
                draft.vulnerability = notation.vulnerability_of(first["vulnerable"])
        with draft.doubting():
            for outcome in [
                *self.outcomes,
                *map(notation.outcome_of, self.facts.get("contract", [])),
            ]:
                draft.state(outcome)
        with draft.doubting():
            if rows := self.facts.get("auction"):
                typed = calls_of("\n".join(rows))
                draft.calls, draft.alerts = typed.calls, typed.alerts
                draft.dealer = draft.dealer or self._first_to_call(rows)
        with draft.doubting():
            if "lead" in first:
                draft.play = [notation.card_of(first["lead"].replace(" ", ""))]

    def _first_to_call(self, rows: list[str]) -> Seat | None:
        """Under column heads, a first row that is short, or starts with dashes, starts late."""
        if not self._first_column:
            return None
        dashes = re.match(r"[-\s]*", rows[0])
        late = len(dashes[0].split()) if dashes else 0
        if len(rows) > 1:
            late = 4 - len(calls_of(rows[0]).calls)
        return self._first_column.after(max(late, 0))


def _outcome_in(line: str) -> Outcome | None:
    """A contract with its declarer or result. A bare "4S" is a call."""
    try:
        outcome = notation.outcome_of(line.strip(" ."))
    except KibitzError:
        return None
    return outcome if outcome.declarer or outcome.tricks is not None else None
