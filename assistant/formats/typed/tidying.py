"""Typed text with one spelling for suits, voids and seats. Columns are kept, for diagrams."""

from __future__ import annotations

import re
import unicodedata

from assistant.bridge import Seat

SYMBOLS = "♠♥♦♣"
SEAT_WORDS = {
    word: seat
    for seat, words in {
        Seat.NORTH: "n north nord noord",
        Seat.EAST: "e east est ost oost øst öst",
        Seat.SOUTH: "s south sud süd zuid syd",
        Seat.WEST: "w west ouest vest väst",
    }.items()
    for word in words.split()
}
SEAT = "|".join(sorted(SEAT_WORDS, key=len, reverse=True))
"""A pattern for any of `SEAT_WORDS`."""

_PLAIN = str.maketrans("♤♡❤♢♧−–—‐‑―", "♠♥♥♦♣------", "\ufe0e\ufe0f\0")
_DECORATION = re.compile(r"```\w*$|[`\"“”|│─┌┐└┘]|\*\*|\+-+\+|^ *>", re.MULTILINE)
_SUIT_NAME = re.compile(
    r"(?<!\b[1-7] ):?\b(spade|heart|diamond|club)s\b:?|[!\\]([shdc])", re.IGNORECASE
)
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")  # in what is copied from a terminal
_VOID = re.compile(r"\b(?:void|chicane|renonce)\b", re.IGNORECASE)
# The little compass between West's cards and East's.
_COMPASS = re.compile(r"(?<=\S)( {2,})(W +[EO]|[NWES])(?= {2,}\S)(?! +[-\w]+ *$)")
_LETTER_ALONE = re.compile(r"(?<![^\s,;./])([SHDC])(?: ?[:=]|(?=[\s-]|$))", re.IGNORECASE)
_CELL_LETTER = re.compile(r"(?:^ *|(?<=  ))([SHDC]) ?[:=]?", re.IGNORECASE)
_SUIT_AFTER = re.compile(r"([^\s,♠♥♦♣]+)([♠♥♦♣SHDC])(?:[\s,]+|$)", re.IGNORECASE)


def tidy(text: str) -> list[str]:
    text = unicodedata.normalize("NFKC", text)
    text = _COLOUR_CODE.sub("", text)
    text = _DECORATION.sub(lambda mark: " " * len(mark[0]), text.translate(_PLAIN))
    text = _SUIT_NAME.sub(lambda name: _symbol((name[1] or name[2])[0]), text)
    return [_VOID.sub("-   ", line).expandtabs().rstrip() for line in text.split("\n")]


def mark_diagram(lines: list[str]) -> list[str]:
    """Turn the suit letters of a diagram, which has a suit a line, into symbols.

    H and D are also a Dutch king and a German queen, so a letter is a suit only where it heads a
    column that runs S, H, D, C.
    """
    lines = list(lines)
    filled = [at for at, line in enumerate(lines) if line.strip()]
    for rows in zip(filled, filled[1:], filled[2:], filled[3:], strict=False):
        heads = [[cell[1].upper() for cell in _CELL_LETTER.finditer(lines[at])] for at in rows]
        if all(suit in head for suit, head in zip("SHDC", heads, strict=True)):
            for suit, at in zip("SHDC", rows, strict=True):
                letter = rf"(?i)(?:^|(?<=^ )|(?<=  )){suit}(?![a-z]{{2}}th|ud\b) ?[:=]?"
                lines[at] = re.sub(letter, lambda m: _symbol(m[0][0]).ljust(len(m[0])), lines[at])
    return [
        _COMPASS.sub(lambda m: " " * len(m[0]), line) if _is_diagram_row(line) else line
        for line in lines
    ]


def _is_diagram_row(line: str) -> bool:
    return sum(symbol in line for symbol in SYMBOLS) == 1


def mark_line(text: str) -> str:
    """Put a symbol before each suit of the hands on one line, if it names their suits at all."""
    if len(parts := _SUIT_AFTER.findall(text)) >= 3 and not _SUIT_AFTER.sub("", text).strip():
        return " ".join(_symbol(suit) + ranks for ranks, suit in parts)  # "AKJ♠ 92♥", "AS KS"
    if re.search(f"[{SYMBOLS}]", text) or not re.match(r"(?i)\s*[SHDC]", text):
        return text
    if len({letter.upper() for letter in _LETTER_ALONE.findall(text)} & set("SHDC")) == 4:
        return _LETTER_ALONE.sub(lambda letter: _symbol(letter[1]), text)
    if re.search("(?i)[SC]", text) and not re.search("(?i)[FGILMOPUWYZ]", text):
        return re.sub("(?i)[SHDC]", lambda letter: _symbol(letter[0]), text)
    return text


def _symbol(letter: str) -> str:
    return letter if letter in SYMBOLS else SYMBOLS["shdc".index(letter.casefold())]
