"""Auctions as people write them."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from assistant.bridge import PASS, Alert, Auction, Call, Seat
from assistant.errors import AmbiguousError, UnreadableError
from assistant.formats import notation
from assistant.formats.draft import pass_out
from assistant.formats.remarks import quote

_CALL = (
    r"(?:[1-7]\ ?(?:no\ ?trumps?|spades?|hearts?|diamonds?|clubs?|nt|sa(?![a-z])|[shdcn])"
    r"|(?:pass(?:e|o)?|pas|no\ bid|nb|(?:re)?double|r?e?dble?|xx|[pxdr])(?![a-z]))"
)
_WORD = re.compile(
    rf"""(?P<all_pass>(?:all\ pass(?:ed)?|passed\ out|ap|end|ppp)(?![a-z]))
    | (?P<call>{_CALL})
    | \(\ *+(?P<theirs>{_CALL})\ *+(?P<their_alert>[!*]*+)\ *+\)
    | (?P<alert>[!*]+)
    | /(?!\ *(?:{_CALL}|ap\b)(?![a-z]{{2}}))(?P<name>[^\s,;/–—-]+)
    | [(\[](?P<explanation>[^()\[\]]*)[)\]]
    | [-–—\s,;:./>→?]
    | (?P<stray>[^\s,;-]+)""",
    re.IGNORECASE | re.VERBOSE,
)
_LONG_STRAIN = re.compile(r"(?<=[1-7]) ?(?:(no ?t\w*|sa)|([shdc])\w*|(n)t?)", re.IGNORECASE)


@dataclass(slots=True)
class TypedCalls:
    """Calls in rotation, not yet checked for legality."""

    calls: list[Call] = field(default_factory=list)
    alerts: list[Alert] = field(default_factory=list)

    def explain(self, explanation: str, *, alerted: bool) -> None:
        at = len(self.calls) - 1
        if self.alerts and self.alerts[-1].index == at:
            before = self.alerts.pop()
            explanation, alerted = explanation or before.explanation, alerted or before.alerted
        if self.calls:
            self.alerts.append(Alert(at, explanation.strip(), alerted))


def read_auction(text: str, dealer: Seat) -> Auction:
    """Read "1NT-P-3N-AP", "1♠ (2♥) Dble/negative" or "2C! (strong) pass 2D".

    Raises `UnreadableError`, `IllegalError`, or `AmbiguousError` for "1NT-3NT".
    """
    typed = calls_of(text)
    if not typed.calls:
        raise UnreadableError(f"{quote(text)} holds no calls.")
    return Auction(dealer, tuple(typed.calls), tuple(typed.alerts))


def looks_like_calls(text: str, fewest: int = 1) -> bool:
    """Whether it is all calls, and not just an "x" or a "D", which could be cards."""
    calls, strays = _opening_calls(text)
    return not strays and calls >= fewest


def starts_with_calls(text: str) -> bool:
    """Whether it was surely meant as a row of an auction."""
    return _opening_calls(text)[0] > 0


def _opening_calls(text: str) -> tuple[int, bool]:
    """How many calls come before any other word, and whether there is such a word."""
    count = 0
    for word in _WORD.finditer(text.translate(notation.SUIT_SYMBOLS)):
        if word["stray"]:
            return count, True
        count += bool((word["call"] or word["theirs"] or word["all_pass"] or "").strip("XDRxdr"))
    return count, False


def calls_of(text: str) -> TypedCalls:
    words = list(_WORD.finditer(text.translate(notation.SUIT_SYMBOLS)))
    # Where brackets mark the opponents' calls, their passes usually go unwritten.
    bracketed = any(word["theirs"] for word in words)
    typed = TypedCalls()
    theirs: bool | None = None
    for word in words:
        if word["stray"]:
            raise UnreadableError(f"{quote(word['stray'])} is not a call.")
        if word["all_pass"]:
            pass_out(typed.calls)
        elif spelling := word["call"] or word["theirs"]:
            call = _call_of(spelling)
            if bracketed and theirs == bool(word["theirs"]) and call != PASS:
                typed.calls.append(PASS)
            theirs = bool(word["theirs"]) if call != PASS or theirs is None else not theirs
            typed.calls.append(call)
        if word["alert"] or word["their_alert"]:
            typed.explain("", alerted=True)
        elif explanation := word["name"] or word["explanation"]:
            typed.explain(explanation, alerted=False)
    if not bracketed and re.search(r"\S ?[-–—] ?\d|\S:\d", text):
        refuse_one_sided(typed.calls)
    return typed


def _call_of(spelling: str) -> Call:
    if spelling[0].isdigit():
        return notation.call_of(_LONG_STRAIN.sub(lambda name: name[2] or "N", spelling))
    letter = spelling[0].upper()
    return notation.call_of({"X": spelling, "N": "P", "E": "R"}.get(letter, letter))


def refuse_one_sided(calls: list[Call]) -> None:
    """For calls written as a partnership's own are: "1NT-3NT", "1NT:3NT", or two to a row."""
    bids = [call for call in calls if call != PASS]
    if len(bids) > 1 and calls[: len(bids)] == bids and all(call.bid for call in bids):
        in_turn, one_side = (gap.join(map(str, bids)) for gap in (" ", " Pass "))
        raise AmbiguousError(
            f"This could be one side's bids, {one_side!r}, or each player's in turn, {in_turn!r}:"
            " write the one that you mean."
        )
