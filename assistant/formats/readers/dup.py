"""DUP and BRI, for dealing machines. Both list North's, East's and South's cards by number."""

from __future__ import annotations

import re
from collections.abc import Iterator

from assistant.bridge import DECK, SEATS, Deal, Hand
from assistant.errors import KibitzError, UnreadableError
from assistant.formats import notation
from assistant.formats.draft import Draft
from assistant.formats.intake.document import Document
from assistant.formats.remarks import Reading, Skipped

_CARDS = re.compile(r"(?:0[1-9]|[1-4][0-9]|5[0-2]){39}")
SIGN = re.compile(rf"\A\s*{_CARDS.pattern}")
_DIGITS = 78
_DUP_RECORD = 156
_DUP_FIRST_BOARD = slice(148, 151)
# The hands again with the suit symbols of DOS, or blanks when the operator must not see them.
_DUP_DISPLAY = re.compile(rf"\s*[0-9]{{{_DIGITS}}}(?:[\x03-\x06]| {{68}}[YN])")


def read(document: Document) -> Iterator[Reading]:
    if _DUP_DISPLAY.match(document.head):
        first = notation.integer_of(document.head.lstrip()[_DUP_FIRST_BOARD]) or 1
        record = re.compile(rf"(\S.{{0,{_DIGITS - 1}}}).{{0,{_DUP_RECORD - _DIGITS}}}")
    else:
        first, record = 1, re.compile(rf"([^\s\0]{{1,{_DIGITS}}})")
    deals = (found[1] for _, line in document.lines() for found in record.finditer(line))
    for number, digits in enumerate(deals, first):
        try:
            draft = Draft(deal=_deal_of(digits), number=str(number))
        except KibitzError as error:
            yield Skipped(document.at(board=str(number)), str(error))
            continue
        draft.follow_board_number()
        yield draft.board()


def _deal_of(digits: str) -> Deal:
    if not _CARDS.fullmatch(digits):
        raise UnreadableError("This deal is not 39 card numbers from 01 to 52.")
    cards = [DECK[int(digits[at : at + 2]) - 1] for at in range(0, _DIGITS, 2)]
    return Deal.of({seat: Hand.of(cards[13 * seat : 13 * seat + 13]) for seat in SEATS[:3]})
