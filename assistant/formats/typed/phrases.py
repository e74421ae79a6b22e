"""Contracts, results, leads and vulnerability in words: "4♠ by North, down one", "NS vul"."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from assistant.bridge import Card, Contract, Seat, Side, Vulnerability
from assistant.errors import AmbiguousError, UnreadableError
from assistant.formats import notation
from assistant.formats.notation import DIGITS
from assistant.formats.remarks import quote

_RANK_WORDS = {word: number for word, number in DIGITS.items() if 2 <= int(number) <= 10}
_RANK_WORDS |= {"deuce": "2", "jack": "J", "queen": "Q", "king": "K", "ace": "A"}
_COUNT = rf"(?:[0-9]{{1,2}}|{'|'.join(DIGITS)})\b"
_RANK = rf"(?:{'|'.join(_RANK_WORDS)}|10|[AKQJT2-9])"
_SUIT_WORD = "(?:spade|heart|diamond|club)s?"
_SUIT = rf"(?:{_SUIT_WORD}|[shdc♠♥♦♣])"
_STRAIN = rf"(?: ?(?:no[- ]?trumps?|nt|sa|{_SUIT_WORD})|[shdcn♠♥♦♣])"

CARD = rf"(?!(?-i:a) |a {_SUIT_WORD})(?:{_RANK} ?(?:of )?{_SUIT}|{_SUIT} ?{_RANK})"  # not "a heart"
RISK = r"(?:[x*]{1,2}| x{1,2}\b| (?:re)?doubled)"
BID = rf"[1-7](?:{_STRAIN}| [shdc♠♥♦♣](?=x* by ))"
RESULT = (
    rf"(?:=|[-+] ?(?:1[0-3]|[0-9])(?![0-9]|{_STRAIN}(?!\w\w))|(?:minus|plus) {_COUNT}"
    rf"|(?:went |goes )?(?:(?:down|off) {_COUNT}|{_COUNT} (?:down|off|light))|{_COUNT} tricks"
    rf"|(?:(?:made|making) )?(?:with )?(?:an|{_COUNT}) overtricks?|(?:just )?(?:made|making|makes)"
    rf"(?: exactly| ?[+][0-9]| {_COUNT}(?: tricks)?)?)(?! ?[?])"
)
SCORE = r"(?:(?:ns|ew) )?[-+]?(?:[5-9]|[1-9][0-9]{1,2})0(?!\.\w)"

_WORST_LIKELY_DEFEAT = 5

_AND = r"(?: ?[-/&+] ?| and | )"
# Each pattern has its English words, and then its French, German, Dutch and Scandinavian ones.
_NS = rf"(?:n(?: ?[-/&] ?)?s|north{_AND}?south|n[-/]?z|noo?rd[-/ ][sz](?:ui|[uüy])d)\b"
_EW = (
    rf"(?:e(?: ?[-/&] ?)?w|w[-/]e|east{_AND}?west|west{_AND}east"
    r"|e[-/]?o|o[-/]?w|[øö][-/]?v|est[-/ ]ouest|o?[oøö]st[-/ ][wv][eä]st)\b"
)
_NEITHER = (
    r"(?:none|nil|love(?: all)?|neither(?: side)?|nobody|no[- ]one"
    r"|personne|keiner|niemand|ingen)\b"
)
_BOTH = r"(?:both(?: sides)?|(?:game )?all|everyone|everybody|tous|all(?:en?|a))\b"
_VUL = r"(?:vul(?:n|n[eé]rables?|n[eé]rabilit[yeé])?|(?:in )?gefahr|kwetsbaar)\b"
_NOT_VUL = rf"(?:(?:not|non)[- ]?{_VUL}|nv\b)"
_IS = r" (?:(?:is|are) )?"
_SIDE = rf"(?:{_NS}|{_EW})"
_PAIRS = rf"{_SIDE}(?:(?:, ?|{_AND}){_SIDE}(?! (?:not|non|nv|vul\w*(?!\w| *:))))?"
_EITHER = rf"{_SIDE}(?:(?:, ?|{_AND}){_SIDE})?"

SIDES = rf"(?:{_NEITHER}|{_BOTH}|{_PAIRS})"
VULNERABILITY_PATTERNS = (
    rf"(?:{_VUL}|[sz]one?)\.? *+[-:=]? *+(?P<only>{SIDES})(?: only| game)?",
    rf"{_VUL} *[:=] *(?P<only>-)(?= *$|  |[,;])",
    rf"(?P<vulnerable>{_NEITHER}|{_BOTH}|{_EITHER}){_IS}{_VUL}(?! *:)",
    r"(?:at )?(?P<only>love all|game all)",
    rf"(?P<vulnerable>{_SIDE}) game",
    rf"game (?P<vulnerable>{_SIDE})",
    rf"{_NOT_VUL}\.? *+[-:=]? *+(?P<safe>{_BOTH}|{_PAIRS})",
    rf"(?P<safe>{_BOTH}|{_EITHER}){_IS}(?:{_NOT_VUL}|not(?= *$|[,;.]))",
)
"""`only` names all who are vulnerable, `vulnerable` some who are, and `safe` some who are not."""


def card_named(text: str) -> Card:
    """Read what `CARD` matches."""
    text = re.sub(_SUIT_WORD, lambda suit: suit[0][0], text.lower().replace("of ", ""))
    text = re.sub("|".join(_RANK_WORDS), lambda rank: _RANK_WORDS[rank[0]], text)
    return notation.card_of(text.replace(" ", ""))


def cards_named(text: str) -> list[Card]:
    return [card_named(card) for card in re.findall(rf"(?i)(?<!\w){CARD}(?!\w)", text)]


def contract_named(bid: str, risk: str) -> Contract | None:
    """Read what `BID` and `RISK` match."""
    strain = bid[1:].strip().lower()
    risk = risk.lower().replace("redoubled", "xx").replace("doubled", "x")
    return notation.read_contract(f"{bid[0]}{'n' if strain == 'sa' else strain[0]}{risk}").contract


def tricks_named(result: str, contract: Contract | None) -> int:
    """Declarer's tricks, from their number or from what `RESULT` matches."""
    text = result.lower().replace("an overtrick", "1 overtrick")
    text = re.sub("[a-z]+", lambda word: DIGITS.get(word[0], word[0]), text)
    count = "".join(re.findall("[0-9]", text))
    if text == count or " tricks" in text:
        return notation.tricks_of(count)
    if not contract:
        raise UnreadableError(f"The result {quote(result)} has no contract.")
    if not count:
        return contract.tricks_needed
    if sign := re.search("(-|down|off|light|minus)|[+]|plus|overtrick", text):
        return notation.tricks_of(f"{'-' if sign[1] else '+'}{count}", contract)
    return tricks_making(int(count), contract)


def tricks_making(count: int, contract: Contract) -> int:
    """Players count from the seventh trick, so 4♠ "making five" is eleven. Some count them all."""
    fits = [tricks for tricks in (count, count + 6) if contract.tricks_needed <= tricks <= 13]
    if len(fits) == 1:
        return fits[0]
    one, other = fits or (count + 6, contract.tricks_needed + count)
    raise AmbiguousError(
        f"{contract} making {count} could be {one} tricks or {other}: write =, +1 or -1."
    )


def tricks_scoring(
    score: str, contract: Contract, declarer: Seat | None, vulnerability: Vulnerability | None
) -> list[int]:
    """Each number of declarer's tricks that fits what `SCORE` matches.

    A score that names no side is declarer's or, as on a traveller, North-South's.
    """
    named, _, figure = score.upper().rpartition(" ")
    points, side = int(figure), declarer.side if declarer else None
    cases = [vulnerability.covers(declarer)] if vulnerability and declarer else [False, True]

    def fitting(*signs: int) -> list[int]:
        scores = {sign * points for sign in signs}
        return [
            won
            for won in range(14)
            if any(contract.score(won, vulnerable=case) in scores for case in cases)
        ]

    if named and side:
        return fitting(1 if Side[named] is side else -1)
    fits = fitting(1) if side is Side.NS else fitting(1, -1)
    if not fits and figure.isdigit():  # written in the defenders' column
        fits = fitting(-1)
    # 450 in 4♠ is an overtrick, though nine down would cost the same.
    return [won for won in fits if won >= contract.tricks_needed - _WORST_LIKELY_DEFEAT] or fits


def vulnerabilities_fitting(facts: Mapping[str, Sequence[str]]) -> list[Vulnerability]:
    """Every vulnerability that agrees with all the statements."""
    named = [_sides(text) for text in facts.get("vulnerable", ())]
    whole = [_sides(text) for text in facts.get("only", ())]
    if named:  # a side that goes unmentioned is not vulnerable
        whole.append(set[Seat]().union(*named))
        whole += [sides for sides in named if not sides]
    safe = set[Seat]().union(*map(_sides, facts.get("safe", ())))
    covered = {v: set(filter(v.covers, (Seat.NORTH, Seat.EAST))) for v in Vulnerability}
    return [
        v for v, sides in covered.items() if not sides & safe and all(sides == w for w in whole)
    ]


def _sides(text: str) -> set[Seat]:
    """North stands for its side, and East for the other."""
    patterns = {Seat.NORTH: _NS, Seat.EAST: _EW}
    return {seat for seat, side in patterns.items() if re.search(rf"(?i)^{_BOTH}|\b{side}", text)}
