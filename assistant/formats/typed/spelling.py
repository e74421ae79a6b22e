"""How typed text spells honours, suits, voids and seats. Tidying it keeps a diagram's columns."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from assistant.bridge import Hand, Seat
from assistant.errors import UnreadableError
from assistant.formats import notation
from assistant.formats.remarks import quote

Written = tuple[str, ...]
"""A hand's four holdings as they were typed, spades first."""

_LANGUAGES = {
    "English": dict(zip("AKQJ", "AKQJ", strict=True)),
    "French": dict(zip("A1RDV", "AAKQJ", strict=True)),
    "German": dict(zip("AKDB", "AKQJ", strict=True)),
    "Dutch": dict(zip("AHVB", "AKQJ", strict=True)),
    "Scandinavian": dict(zip("AEKDBJ", "AAKQJJ", strict=True)),
}
_SMALL = set("T98765432X")
LETTERS = "".join(sorted(_SMALL.union("0", *_LANGUAGES.values())))
"""All that can be in a holding, in any language. Swedish adds "Kn" for the jack."""

SYMBOLS = "♠♥♦♣"
SEAT_WORDS = {
    word: seat
    for seat, words in {
        Seat.NORTH: "n north nord noord",
        Seat.EAST: "e east est ost oost øst öst",
        Seat.SOUTH: "s south sud süd z zuid syd",
        Seat.WEST: "w west ouest vest väst",
    }.items()
    for word in words.split()
}
SEAT = "|".join(sorted(SEAT_WORDS, key=len, reverse=True))
"""A pattern for any of `SEAT_WORDS`."""

_PLAIN = str.maketrans("♤♡❤♢♧−–—‐‑―", "♠♥♥♦♣------", "\ufe0e\ufe0f\0")
_DECORATION = re.compile(r"```\w*$|[`\"“”|│─┌┐└┘]|\*\*|\+-+\+|-{4,}|[=_]{3,}|^ *>", re.MULTILINE)
_SUIT_NAME = re.compile(
    r"(?<!\b[1-7] ):?\b(spade|heart|diamond|club)(?:s\b:?|:)|[!\\]([shdc])", re.IGNORECASE
)
_CARD = rf"(?:10|[{LETTERS}])"
_SLASHED = re.compile(
    rf"((?:[{SYMBOLS}]|\b[SHDC]:)[ :=]*+)({_CARD}(?: ?/ ?{_CARD}(?![\w:]))++)", re.IGNORECASE
)
_FOUR_LETTERED = re.compile(
    r"(?i)\b" + "[ ,;]++".join([rf"([SHDC]): ?(?:{_CARD}++|-)(?![\w:])"] * 4)
)
_ONE_SUIT = re.compile(rf"(\w*+:? *+)([{SYMBOLS}][ :=]*+((?:{_CARD}|[- ])*+))", re.IGNORECASE)
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")  # in what is copied from a terminal
_VOID = re.compile(rf"\b(?:void|chicane|renonce|(?<=[{SYMBOLS}] )none(?! vul))\b", re.IGNORECASE)
# The little compass between West's cards and East's.
_COMPASS = re.compile(r"(?<=\S)( {2,})(W +[EO]|[NWES])(?= {2,}\S)(?! +[-\w]+ *$)")
_LETTER_ALONE = re.compile(r"(?<![^\s,;./])([SHDC])(?: ?[:=]|(?=[\s-]|$))", re.IGNORECASE)
_CELL_LETTER = re.compile(r"(?:^ *|(?<=  ))([SHDC]|[PRKT](?!\w)) ?[:=]?", re.IGNORECASE)
_NATIONAL_SUITS = ("SHRK", "PCKT", "PHKT")  # Dutch and Scandinavian; French; German
_BOX_SIDES = re.compile(r"(?<!\S)(?:W[-+ ]+[EO]|O[-+ ]+E)(?!\S)")
_SUIT_AFTER = re.compile(r"(?<![^\s,])([^\s,♠♥♦♣]+)([♠♥♦♣SHDC])(?:[\s,]+|$)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Spelling:
    """One way to read some hands."""

    language: str
    hands: tuple[Hand, ...]
    spots_assumed: bool


def ranks_of(holding: str) -> str:
    """A character a card."""
    return re.sub(r"[-,\s]", "", holding.upper()).replace("10", "T").replace("KN", "B")


def spellings(hands: Sequence[Written]) -> list[Spelling]:
    """Each different reading of these hands, in one language throughout. There is at least one.

    Raises `UnreadableError` or `IllegalError` if no language fits.
    """
    ranks = [[ranks_of(holding) for holding in hand] for hand in hands]
    letters = {letter for hand in ranks for holding in hand for letter in holding} - _SMALL
    found: dict[tuple[Hand, ...], Spelling] = {}
    for language, honours in _LANGUAGES.items():
        if letters <= honours.keys():
            table = str.maketrans(honours)
            english = {at: ".".join(hand).translate(table) for at, hand in enumerate(ranks)}
            dealt = tuple(
                notation.hand_of(h.split(".")) for h in notation.with_spots(english).values()
            )
            assumed = any("X" in hand for hand in english.values())
            found.setdefault(dealt, Spelling(language, dealt, assumed))
    if not found:
        stranger = min(letters - _LANGUAGES["English"].keys(), key=lambda c: (c in LETTERS, c))
        holding = next(h for hand in hands for h in hand if stranger in ranks_of(h))
        raise UnreadableError(f"{stranger!r} in {quote(holding)} is not a card.")
    return list(found.values())


def _mark_lettered(text: str, suits: str) -> str:
    """Mark each hand whose four suit letters stand alone and in order, so that none is a card."""
    if not set(suits) <= set(text.upper()):  # spares compiling the pattern
        return text
    ranks = rf"[-{LETTERS}]+"
    plain = "[ ,;]+".join(rf"({suit}) {ranks}(?: [0-9x]+)*" for suit in suits)
    colons = "[ ,;]+".join(rf"({suit}) ?: ?{ranks}(?: {ranks})*?" for suit in suits)
    return re.sub(rf"(?i)\b(?:{plain}|{colons})(?!\w)", _with_symbols, text)


def tidy(text: str) -> list[str]:
    text = unicodedata.normalize("NFKC", text)
    text = _COLOUR_CODE.sub("", text)
    text = _DECORATION.sub(lambda mark: " " * len(mark[0]), text.translate(_PLAIN))
    text = _SUIT_NAME.sub(lambda name: _symbol((name[1] or name[2])[0]), text)
    text = _SLASHED.sub(
        lambda suit: suit[1] + re.sub("[ /]", "", suit[2]).ljust(len(suit[2])), text
    )
    text = _VOID.sub("-   ", text)
    text = _FOUR_LETTERED.sub(_mark_in_any_order, text)
    for suits in _NATIONAL_SUITS:
        text = _mark_lettered(text, suits)
    return [line.expandtabs().rstrip() for line in text.split("\n")]


def _mark_in_any_order(hand: re.Match[str]) -> str:
    """Out of its usual place, "S:" is South unless it makes up a whole hand."""
    letters = "".join(hand.groups()).upper()
    marked = re.sub("(?i)([SHDC]):", lambda suit: f"{_symbol(suit[1])} ", hand[0])
    is_whole = len(set(letters)) == 4 and len(re.findall(f"(?i){_CARD}", marked)) == 13
    return marked if is_whole and letters != "SHDC" else hand[0]


def _with_symbols(hand: re.Match[str]) -> str:
    characters = list(hand[0])
    letters = [hand.start(at) for at, letter in enumerate(hand.groups(), 1) if letter]
    for at, symbol in zip(letters, SYMBOLS, strict=True):
        characters[at - hand.start()] = symbol
    return "".join(characters)


def blanked(line: str, start: int, end: int) -> str:
    return line[:start] + " " * (end - start) + line[end:]


def touches_word(line: str, start: int, end: int) -> bool:
    """Whether these columns run on from a word, or into one, with no stop or gap between."""
    before = re.search(rf"[\w{SYMBOLS}][-/ ]?$", line[max(start - 2, 0) : start])
    return bool(before or re.match(rf"[-/'’ ]?[\w{SYMBOLS}]", line[end : end + 2]))


def mark_diagram(lines: list[str]) -> list[str]:
    """Turn the suit letters of a diagram, which has a suit a line, into symbols.

    H and D are also a Dutch king and a German queen, so a letter is a suit only where it heads a
    column that runs S, H, D, C.
    """
    lines = list(lines)
    filled = [at for at, line in enumerate(lines) if line.strip()]
    for rows in zip(filled, filled[1:], filled[2:], filled[3:], strict=False):
        heads = [[cell[1].upper() for cell in _CELL_LETTER.finditer(lines[at])] for at in rows]
        for suits in ("SHDC", *_NATIONAL_SUITS):
            if all(suit in head for suit, head in zip(suits, heads, strict=True)):
                for suit, symbol, at in zip(suits, SYMBOLS, rows, strict=True):
                    lines[at] = _mark_row(lines[at], suit, symbol)
                break
    _sort_suits(lines)
    _clear_boxes(lines)
    return [
        _COMPASS.sub(lambda m: " " * len(m[0]), line) if _is_diagram_row(line) else line
        for line in lines
    ]


def _sort_suits(lines: list[str]) -> None:
    """Put spades first in whole hands that have a suit a line, in some other order."""
    rows = ((at, _ONE_SUIT.fullmatch(line)) for at, line in enumerate(lines))
    for _, group in groupby(rows, key=lambda row: bool(row[1])):
        run = [(at, row) for at, row in group if row]
        hands = [dict(run[at : at + 4]) for at in range(0, len(run), 4)]
        if all(_is_whole_hand(list(hand.values())) for hand in hands):
            for hand in hands:
                suits = sorted((row[2] for row in hand.values()), key=lambda s: SYMBOLS.index(s[0]))
                for (at, row), suit in zip(hand.items(), suits, strict=True):
                    lines[at] = row[1] + suit


def _is_whole_hand(rows: list[re.Match[str]]) -> bool:
    cards = sum(len(ranks_of(row[3])) for row in rows)
    is_one_hand = not any(row[1].strip() for row in rows[1:])
    return is_one_hand and cards == 13 and len({row[2][0] for row in rows}) == 4


def _mark_row(line: str, suit: str, symbol: str) -> str:
    letter = rf"(?i)(?:^|(?<=^ )|(?<=  )){suit}(?![a-z]{{2}}th|ud\b) ?[:=]?"
    return re.sub(letter, lambda found: symbol.ljust(len(found[0])), line)


def _clear_boxes(lines: list[str]) -> None:
    """Blank each little compass: an N just above a W and an E, and an S just below them."""
    for at, line in enumerate(lines):
        if not (sides := _BOX_SIDES.search(line)):
            continue
        north = _letter_near(lines, range(max(at - 2, 0), at), "N", sides.start())
        south = _letter_near(lines, range(at + 1, min(at + 3, len(lines))), "SZ", sides.start())
        if north and south:
            lines[at] = blanked(line, *sides.span()).rstrip()
            for row, column in (north, south):
                lines[row] = blanked(lines[row], column, column + 1).rstrip()


def _letter_near(lines: list[str], rows: range, letters: str, near: int) -> tuple[int, int] | None:
    alone = re.compile(rf"(?<!\S)[{letters}](?!\S)")
    places = [(row, found.start()) for row in rows for found in alone.finditer(lines[row])]
    return min(places, key=lambda place: abs(place[1] - near), default=None)


def _is_diagram_row(line: str) -> bool:
    return sum(symbol in line for symbol in SYMBOLS) == 1


def mark_line(text: str) -> str:
    """Put a symbol before each suit of the hands on one line, if it names their suits at all.

    Columns are kept, except where the suits follow their cards.
    """
    if len(parts := _SUIT_AFTER.findall(text)) >= 3 and not _SUIT_AFTER.sub("", text).strip():
        return " ".join(_symbol(suit) + ranks for ranks, suit in parts).ljust(len(text) + 1)
    if re.search(f"[{SYMBOLS}]", text):
        return text
    if not re.match(r"(?i)\s*[SHDC]", text):
        return _mark_lettered(text, "SHDC")
    if len({letter.upper() for letter in _LETTER_ALONE.findall(text)} & set("SHDC")) == 4:
        return _LETTER_ALONE.sub(lambda letter: _symbol(letter[1]).ljust(len(letter[0])), text)
    if re.search("(?i)[SC]", text) and not re.search("(?i)[FGILMOPUWYZ]", text):
        return re.sub("(?i)[SHDC]", lambda letter: _symbol(letter[0]), text)
    return text


def _symbol(letter: str) -> str:
    return letter if letter in SYMBOLS else SYMBOLS["shdc".index(letter.casefold())]
