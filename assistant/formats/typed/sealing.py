"""Keeping an explanation's words from being read as cards, calls or captions.

Sealed, each character is one for private use, which no pattern matches. Columns stay as they were.
"""

from __future__ import annotations

import re

CALL = (
    r"(?:[1-7]\ ?(?:no\ ?trumps?|spades?|hearts?|diamonds?|clubs?|nt|sa(?![a-z])|[shdcn])"
    r"|(?:pass(?:e|o)?|pas|no\ bid|nb|(?:re)?double|r?e?dble?|xx|[pxdr])(?![a-z]))"
)
_ANY_CALL = rf"(?:{CALL}|[1-7][♠♥♦♣]\ufe0f?)"
# Left for `re` to compile on first use, since most text has no brackets.
_BRACKETED = (
    rf"(?i)(?<![\w.])(?P<call>{_ANY_CALL})(?P<alert>[!*]{{0,3}}) {{0,3}}"
    r"[(\[](?P<words>(?:[^()\[\]\n]|\([^()\n]*+\))*+)[)\]]"
)
_THEIRS = rf"(?i) *{_ANY_CALL}[ !*]*"
_LENGTH = r"(?i) *\d (?:spade|heart|diamond|club)s? *"
_BEFORE = rf"(?i)(?:(?:auction|bidding) ?:|(?<![\w.]){_ANY_CALL}[!*]*)[- ]+$"
_AFTER = rf"(?i)[- ]+(?:{_ANY_CALL}|ap)(?![\w:.])"
_NEARBY = 20

_SEAL = {code: 0xF0000 + code for code in range(0x20, 0x3000)}
_UNSEAL = {hidden: code for code, hidden in _SEAL.items()}


def sealed(text: str) -> str:
    return re.sub(_BRACKETED, _seal, text) if "(" in text or "[" in text else text


def unsealed(text: str) -> str:
    return text.translate(_UNSEAL)


def _seal(found: re.Match[str]) -> str:
    if not _explains(found):
        return found[0]
    start = found.start("words") - found.start()
    return found[0][:start] + found["words"].translate(_SEAL) + found[0][-1]


def _explains(found: re.Match[str]) -> bool:
    """Brackets also hold an opponent's call, a contract's declarer, and notes on the board."""
    if re.fullmatch(_THEIRS, found["words"]):
        return bool(found["alert"] and re.fullmatch(_LENGTH, found["words"]))
    if found["alert"]:
        return True
    before = found.string[max(found.start() - _NEARBY, 0) : found.start()]
    is_bid = found["call"][0].isdigit()
    goes_on = re.compile(_AFTER).match(found.string, found.end())
    return bool(goes_on or (is_bid and re.search(_BEFORE, before)))
