"""Contracts, results and leads in words: "4♠ doubled by North, down one", "the king of hearts"."""

from __future__ import annotations

import re

from assistant.bridge import Card, Contract
from assistant.errors import AmbiguousError, UnreadableError
from assistant.formats import notation
from assistant.formats.remarks import quote

_COUNTING = "one two three four five six seven eight nine ten"
_NUMBERS = {word: str(number) for number, word in enumerate(_COUNTING.split(), 1)}
_RANK_WORDS = {**_NUMBERS, "deuce": "2", "jack": "J", "queen": "Q", "king": "K", "ace": "A"}
_COUNT = rf"(?:[0-9]{{1,2}}|{'|'.join(_NUMBERS)})\b"
_RANK = rf"(?:{'|'.join(list(_RANK_WORDS)[1:])}|10|[AKQJT2-9])"
_SUIT_WORD = "(?:spade|heart|diamond|club)s?"
_SUIT = rf"(?:{_SUIT_WORD}|[shdc♠♥♦♣])"
_STRAIN = rf"(?: ?(?:no[- ]?trumps?|nt|sa|{_SUIT_WORD})|[shdcn♠♥♦♣])"

CARD = rf"(?!(?-i:a) |a {_SUIT_WORD})(?:{_RANK} ?(?:of )?{_SUIT}|{_SUIT} ?{_RANK})"  # not "a heart"
RISK = r"(?:[x*]{1,2}| x{1,2}\b| (?:re)?doubled)"
BID = rf"[1-7](?:{_STRAIN}| [♠♥♦♣](?=x* by ))"
RESULT = (
    rf"(?:=|[-+] ?(?:1[0-3]|[0-9])(?!{_STRAIN}(?!\w\w))|(?:down|off|minus|plus) {_COUNT}"
    rf"|{_COUNT} (?:down|off|tricks)|(?:just )?(?:made|making|makes)"
    rf"(?: exactly| ?[+][0-9]| {_COUNT}(?: tricks)?)?)(?! ?[?])"
)


def card_named(text: str) -> Card:
    """Read what `CARD` matches."""
    text = re.sub(_SUIT_WORD, lambda suit: suit[0][0], text.lower().replace("of ", ""))
    text = re.sub("|".join(_RANK_WORDS), lambda rank: _RANK_WORDS[rank[0]], text)
    return notation.card_of(text.replace(" ", ""))


def contract_named(bid: str, risk: str) -> Contract | None:
    """Read what `BID` and `RISK` match."""
    strain = bid[1:].strip().lower()
    risk = risk.lower().replace("redoubled", "xx").replace("doubled", "x")
    return notation.outcome_of(f"{bid[0]}{'n' if strain == 'sa' else strain[0]}{risk}").contract


def tricks_named(result: str, contract: Contract | None) -> int:
    """Declarer's tricks, from their number or from what `RESULT` matches."""
    text = re.sub("[a-z]+", lambda word: _NUMBERS.get(word[0], word[0]), result.lower())
    count = "".join(re.findall("[0-9]", text))
    if text == count or "tricks" in text:
        return notation.tricks_of(count)
    if not contract:
        raise UnreadableError(f"The result {quote(result)} has no contract.")
    if not count:
        return contract.tricks_needed
    if sign := re.search("(-|down|off|minus)|[+]|plus", text):
        return notation.tricks_of(f"{'-' if sign[1] else '+'}{count}", contract)
    return _making(int(count), contract)


def _making(count: int, contract: Contract) -> int:
    """Players count from the seventh trick, so 4♠ "making five" is eleven. Some count them all."""
    fits = [tricks for tricks in (count, count + 6) if contract.tricks_needed <= tricks <= 13]
    if len(fits) == 1:
        return fits[0]
    one, other = fits or (count + 6, contract.tricks_needed + count)
    raise AmbiguousError(
        f"{contract} making {count} could be {one} tricks or {other}: write =, +1 or -1."
    )
