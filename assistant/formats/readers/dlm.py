"""DLM, the Duplimate dealing machine's file."""

from __future__ import annotations

import re
from collections.abc import Iterator

from assistant.bridge import DECK, SEATS, Deal, Hand
from assistant.errors import KibitzError, UnreadableError
from assistant.formats.draft import Draft
from assistant.formats.intake.document import Document
from assistant.formats.remarks import Reading, Skipped

SIGN = re.compile(r"^Board \d\d ?= ?[a-p]{26}", re.IGNORECASE | re.MULTILINE)
_ENTRY = re.compile(r"\s*(from board|to board|board ([0-9]{1,3}))\s*=\s*(\S*)")


def read(document: Document) -> Iterator[Reading]:
    """The file has all 99 slots, of which those outside its stated range are filler."""
    bounds = {"from board": 1, "to board": 99}
    slots: dict[int, tuple[int, str]] = {}
    for line, text in document.lines():
        if not (entry := _ENTRY.match(text.lower())):
            continue
        if entry[2]:
            slots[int(entry[2])] = line, entry[3]
        elif re.fullmatch("[0-9]{1,3}", entry[3]):
            bounds[entry[1]] = int(entry[3])
    for number in range(bounds["from board"], bounds["to board"] + 1):
        line, code = slots.get(number, (0, ""))
        try:
            draft = Draft(deal=_deal_of(code), number=str(number))
        except KibitzError as error:
            yield Skipped(document.at(line, str(number)), str(error))
            continue
        draft.follow_board_number()
        yield draft.board()


def _deal_of(code: str) -> Deal:
    """Each letter gives the holders of two cards, from the spade ace down. A checksum follows."""
    if not re.fullmatch(r"[a-p]{26}\d*", code):
        raise UnreadableError("This deal is missing, or is not 26 letters from a to p.")
    holders = [holder for letter in code[:26] for holder in divmod(ord(letter) - ord("a"), 4)]
    return Deal(tuple(Hand.of(card for card in DECK if holders[card] == seat) for seat in SEATS))
