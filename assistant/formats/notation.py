"""The spellings of cards, calls, results and names that the file formats share."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar

from assistant.bridge import (
    CALLS,
    DECK,
    DOUBLE,
    PASS,
    RANKS,
    REDOUBLE,
    STRAINS,
    SUITS,
    Call,
    Card,
    Contract,
    Deal,
    Hand,
    Player,
    Risk,
    Seat,
    Strain,
    Suit,
    Vulnerability,
)
from assistant.bridge.names import own_number
from assistant.errors import IllegalError, UnreadableError
from assistant.formats.remarks import quote

SUIT_SYMBOLS = str.maketrans("♠♤♥♡❤♦♢♣♧", "SSHHHDDCC", "\ufe0e\ufe0f")
"""Turns suit symbols and emoji into letters."""

HIGHEST_SCORE = 7600
"""Thirteen down, redoubled and vulnerable."""

CARDS = {
    name: card
    for card in DECK
    for rank in (card.rank, card.rank.replace("T", "10"))
    for name in (f"{card.suit}{rank}", f"{rank}{card.suit}")
}
_CALLS = {
    **{str(call).removesuffix("T"): call for call in CALLS if call.bid},
    **{str(call): call for call in CALLS if call.bid},
    **dict.fromkeys(["P", "PASS"], PASS),
    **dict.fromkeys(["D", "X", "DB", "DBL", "DBLE", "DOUBLE"], DOUBLE),
    **dict.fromkeys(["R", "XX", "RD", "RDBL", "RDBLE", "REDBL", "REDOUBLE"], REDOUBLE),
}
_VULNERABILITIES = {
    **dict.fromkeys(
        ["NONE", "LOVE", "LOVEALL", "NEITHER", "NIL", "O", "0", "Z", ""], Vulnerability.NONE
    ),
    **dict.fromkeys(["NS", "N", "S", "NORTHSOUTH"], Vulnerability.NS),
    **dict.fromkeys(["EW", "WE", "E", "W", "EASTWEST"], Vulnerability.EW),
    **dict.fromkeys(["ALL", "BOTH", "GAMEALL", "B"], Vulnerability.ALL),
}
_SCORING = {"BUTLER": "Butler", "IMP": "IMP", "MP": "MP", "MATCHPOINT": "MP"}
_OUTCOME = re.compile(
    r"([1-7])(NT|[SHDCN])([X*]{0,2})(?:BY)?(NORTH|EAST|SOUTH|WEST|[NESW])?([X*]{0,2})(=|[+-]\d\d?)?"
)
_USUAL_LETTERING = re.compile(r"S([^SHDC]*)H([^SHDC]*)D([^SHDC]*)C([^SHDC]*)")
_PASSED_OUT = frozenset(["P", "PASS", "PASSED", "PASSEDOUT", "PASSOUT", "AP", "ALLPASS"])
NAME_AND_ID = re.compile(r"(.*\S)#([A-Za-z]{0,4}[0-9]{3,}|0*)")
"""RealBridge adds the federation's number to a name, or a bare #. "Player #1" is only a name."""

_DASHES = str.maketrans("−–—", "---")

ASSUMED = "Each x was taken as the lowest card left in its suit, so the answer assumes them."

_Holder = TypeVar("_Holder")

_COUNTING = "zero one two three four five six seven eight nine ten eleven twelve thirteen"
DIGITS = {word: str(number) for number, word in enumerate(_COUNTING.split())}
"""Numbers in words, as far as a hand or a result needs them."""


def card_of(text: str) -> Card:
    """Read "HK", "KH", "♥K" or "d10"."""
    try:
        return CARDS[text.strip().translate(SUIT_SYMBOLS).upper()]
    except KeyError:
        raise UnreadableError(f"{quote(text)} is not a card.") from None


def cards_of(text: str) -> Iterator[Card]:
    """Read cards that are run together or set apart: "HKHAH10", "hk ha h4"."""
    return map(card_of, re.findall(r"10\w|[^\s,;-](?:10|\S)?", text.translate(SUIT_SYMBOLS)))


def call_of(text: str) -> Call:
    """Read "1N", "1nt", "2♥", "p", "Dbl" or "XX"."""
    try:
        return _CALLS[text.strip().translate(SUIT_SYMBOLS).upper()]
    except KeyError:
        raise UnreadableError(f"{quote(text)} is not a call.") from None


def strain_of(text: str) -> Strain:
    """The strain whose name starts with this letter, which must be one of S, H, D, C and N."""
    return STRAINS["SHDCN".index(text[0].upper())]


def vulnerability_of(text: str) -> Vulnerability:
    """Read "None", "Love", "-", "N-S", "Both", or the one letter of LIN and RBN."""
    try:
        return _VULNERABILITIES[re.sub(r"[-/\s]", "", text).upper()]
    except KeyError:
        raise UnreadableError(f"{quote(text)} is not a vulnerability.") from None


@lru_cache(maxsize=1 << 15)
def holding_of(suit: Suit, ranks: str) -> int:
    """The bits of `Hand.mask` for these ranks, in any order and case. A dash is a void."""
    plain = ranks.upper().replace("10", "T").translate(_DASHES).strip("- ")
    if stranger := next((rank for rank in plain if rank not in RANKS), None):
        raise UnreadableError(f"{stranger!r} in {quote(ranks)} is not a card.")
    return Hand.of(DECK[13 * suit + RANKS.index(rank)] for rank in plain).mask


def hand_of(holdings: Sequence[str]) -> Hand:
    """The hand with these ranks in spades, hearts, diamonds and clubs."""
    if len(holdings) != 4:
        raise UnreadableError(f"{quote('.'.join(holdings))} is not four suits.")
    return Hand(sum(map(holding_of, SUITS, holdings)))


def lettered_hand_of(text: str) -> Hand:
    """Read "SAK2HQ3…", in capitals. Suits may come in any order, and a void may lack its letter.

    So may the spades, if they come first.
    """
    if usual := _USUAL_LETTERING.fullmatch(text):
        return hand_of(usual.groups())
    before, *parts = re.split("([SHDC])", text)
    if before and ("S" in parts or not parts):
        raise UnreadableError(f"The hand {quote(text)} does not start with a suit.")
    holdings = {"S": [before], "H": [], "D": [], "C": []}
    for suit, ranks in zip(parts[::2], parts[1::2], strict=True):
        holdings[suit].append(ranks)
    return hand_of(["".join(ranks) for ranks in holdings.values()])


def dotted_hand_of(text: str) -> Hand:
    """Read "AKJ643.92.75.KQ3", even with suit letters or a spare dot after a club void."""
    text = text.translate(SUIT_SYMBOLS).upper()
    if all(holding[:1] in "SHDC" for holding in text.split(".")):
        return lettered_hand_of(text.replace(".", ""))
    return hand_of(text.removesuffix("." if text.count(".") == 4 else "").split("."))


def deal_of(hands: Mapping[Seat, str], read_hand: Callable[[str], Hand]) -> Deal:
    """The deal of these written hands, of which an empty one is unknown. Errors name the seat."""
    known = {}
    for seat, text in hands.items():
        try:
            hand = read_hand(text)
        except (UnreadableError, IllegalError) as error:
            raise type(error)(f"{str(error).rstrip('.')} ({seat.label}).") from None
        if hand:
            known[seat] = hand
    if not known:
        raise UnreadableError("This board's deal holds no cards.")
    return Deal.of(known)


@dataclass(frozen=True, slots=True)
class Outcome:
    """A line of a traveller. No contract means that the board was passed out."""

    contract: Contract | None
    declarer: Seat | None = None
    tricks: int | None = None


def read_contract(text: str) -> Outcome:
    """Read "4S", "3NW+1", "4SNx-2", "4♠X by North =" or "Pass"."""
    plain = "".join(text.translate(SUIT_SYMBOLS).translate(_DASHES).upper().split())
    if plain in _PASSED_OUT:
        return Outcome(None)
    parts = _OUTCOME.fullmatch(plain)
    if not parts or (parts[3] and parts[5]):
        raise UnreadableError(f"{quote(text)} is not a contract.")
    level, strain, early_risk, seat, late_risk, margin = parts.groups()
    contract = Contract(int(level), strain_of(strain), Risk(len(early_risk + late_risk)))
    tricks = tricks_of(margin, contract) if margin else None
    return Outcome(contract, Seat.parse(seat) if seat else None, tricks)


def tricks_of(text: str, contract: Contract | None = None) -> int:
    """Declarer's tricks, from their number or, given the contract, from "=", "+1" or "-2"."""
    text = text.strip()
    if re.fullmatch(r"[0-9]{1,3}", text):
        tricks = int(text)
    elif contract and re.fullmatch(r"=|[+-][0-9]{1,2}", text):
        tricks = contract.tricks_needed + (0 if text == "=" else int(text))
    else:
        raise UnreadableError(f"{quote(text)} is not a number of tricks.")
    if not 0 <= tricks <= 13:
        raise IllegalError(f"Declarer takes 0 to 13 tricks, not {tricks}.")
    return tricks


def scoring_of(text: str) -> str | None:
    """Our name for "BUTLER_PAIRS", "CROSS_IMPS", "MATCH_POINTS" or "MPs"."""
    plain = re.sub("[^A-Z]", "", text.upper())
    return next((name for sign, name in _SCORING.items() if sign in plain), None)


def integer_of(text: str | None) -> int | None:
    """The whole number that the text is, if it is one."""
    return int(text) if text and re.fullmatch(r"\s*[+-]?[0-9]{1,9}\s*", text) else None


@lru_cache(maxsize=1 << 12)
def player_of(name: str, federation_id: str = "") -> Player | None:
    """The player of this name, with its spacing tidied; `None` for a blank or a question mark.

    An id that visitors share, such as 0 or a word, is nobody's.
    """
    if "#" in name and (parts := NAME_AND_ID.fullmatch(name)):
        name, federation_id = parts[1], federation_id or parts[2]
    name = " ".join(name.split())
    if not name.strip("?-"):
        return None
    player = Player(name, federation_id.strip().removesuffix(".0"))
    return player if re.search("[1-9]", federation_id) and own_number(player) else Player(name)


def seat_of(text: str) -> Seat | None:
    """Read "N" or "north"; `None` for a blank, a dash or a question mark."""
    return Seat.parse(text[:20]) if text.strip("?- ") else None


def with_spots(hands: Mapping[_Holder, str]) -> dict[_Holder, str]:
    """These hands, in capitals and dotted or lettered, with the lowest spare card for every X.

    Raises `IllegalError` if a suit has too few small cards left.
    """
    shown = {card for hand in hands.values() for card in _by_suit(hand)}
    spare = [[rank for rank in "T98765432" if (suit, rank) not in shown] for suit in range(4)]

    def card(suit: int, rank: str) -> str:
        if rank == "X" and not spare[suit]:
            name = SUITS[suit].name.lower()
            raise IllegalError(f"There are not enough small {name} for every x.")
        return spare[suit].pop() if rank == "X" else rank

    return {
        holder: "".join(card(suit, rank) for suit, rank in _by_suit(hand))
        for holder, hand in hands.items()
    }


def _by_suit(hand: str) -> Iterator[tuple[int, str]]:
    """Each character, with the suit in which it stands."""
    suit = 0
    for character in hand.replace("10", "T"):
        suit = "SHDC".index(character) if character in "SHDC" else min(suit + (character == "."), 3)
        yield suit, character
