"""Bare lists of deals, for dealing machines and programs: DLM, DUP, BRI, DGE, BER, BHG and CSV."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from string import ascii_letters

from assistant.bridge import DECK, SEATS, Deal, Hand, Seat
from assistant.errors import KibitzError, UnreadableError
from assistant.formats import notation
from assistant.formats.draft import Draft
from assistant.formats.intake.document import Document
from assistant.formats.readers import spreadsheet
from assistant.formats.remarks import Reading, Skipped

_ROW = re.compile(
    r"""^(?:[ "']*+[-AKQJT0-9.]{0,16}+[ "']*+[,;\t|]){17}[ "']*+[NESW] ?/""", re.I | re.MULTILINE
)
_DGE = re.compile(r"\A\s*+\x06\w{0,13}\x03\w{0,13}\x04\w{0,13}\x05")  # the suit symbols of DOS
_BER = re.compile(r"\A\s*+[1-4]{52}")
_BHG = re.compile(r"\A\s*+(?-i:(?![A-Za-z]{0,51}([A-Za-z])[A-Za-z]{0,50}\1)[A-Za-z]{52}) *$", re.M)
_DUP_CARDS = re.compile(r"(?:0[1-9]|[1-4][0-9]|5[0-2]){39}")
_DUP = re.compile(rf"\A\s*{_DUP_CARDS.pattern}")
_DLM = re.compile(r"^Board \d\d ?= ?[a-p]{26}", re.IGNORECASE | re.MULTILINE)

SIGN = re.compile("|".join(s.pattern for s in (_BHG, _BER, _DGE, _ROW, _DUP, _DLM)), _ROW.flags)

_BHG_CARDS = dict(zip(ascii_letters.swapcase(), DECK, strict=True))
_DLM_ENTRY = re.compile(r"\s*(from board|to board|board ([0-9]{1,3}))\s*=\s*(\S*)")
_DIGITS = 78
_DUP_RECORD = 156
_DUP_FIRST_BOARD = slice(148, 151)
# The hands again with the suit symbols of DOS, or blanks when the operator must not see them.
_DUP_DISPLAY = re.compile(rf"\s*[0-9]{{{_DIGITS}}}(?:[\x03-\x06]| {{68}}[YN])")

_Record = tuple[int | None, int, str]
"""The line, if that helps to find it, the board's number and its deal as written."""


def read(document: Document) -> Iterator[Reading]:
    if _DGE.match(document.head):
        return _boards(document, _listed(document, r"(\x06[^\s\0]{0,67})"), _dge_deal)
    if _BER.match(document.head):
        return _boards(document, _listed(document, r"([^\s\0]{1,52})"), _ber_deal)
    if _BHG.match(document.head):
        return _boards(document, _listed(document, r"([^\s\0]+)"), _bhg_deal)
    if _DUP.match(document.head):
        return _boards(document, _dup_records(document), _dup_deal)
    if _DLM.search(document.head):
        return _boards(document, _dlm_records(document), _dlm_deal)
    return _read_csv(document)


def is_padded(head: str) -> bool:
    """Whether it is DUP or BRI, whose odd bytes are padding and not letters."""
    return bool(_DUP.match(head))


def _boards(
    document: Document, records: Iterator[_Record], deal_of: Callable[[str, int], Deal]
) -> Iterator[Reading]:
    for line, number, text in records:
        try:
            draft = Draft(deal=deal_of(text, number), number=str(number))
            draft.deal.whole_hands()
        except KibitzError as error:
            yield Skipped(document.at(line, str(number)), str(error))
            continue
        draft.follow_board_number()
        yield draft.board()


def _listed(document: Document, record: str, first: int = 1) -> Iterator[_Record]:
    """Of a list that has no board numbers."""
    deals = (found[1] for _, line in document.lines() for found in re.finditer(record, line))
    return ((None, number, text) for number, text in enumerate(deals, first))


def _dup_records(document: Document) -> Iterator[_Record]:
    if not _DUP_DISPLAY.match(document.head):  # BRI
        return _listed(document, rf"([^\s\0]{{1,{_DIGITS}}})")
    first = notation.integer_of(document.head.lstrip()[_DUP_FIRST_BOARD]) or 1
    return _listed(document, rf"(\S.{{0,{_DIGITS - 1}}}).{{0,{_DUP_RECORD - _DIGITS}}}", first)


def _dlm_records(document: Document) -> Iterator[_Record]:
    """The file has all 99 slots, of which those outside its stated range are filler."""
    bounds = {"from board": 1, "to board": 99}
    slots: dict[int, tuple[int, str]] = {}
    for line, text in document.lines():
        if not (entry := _DLM_ENTRY.match(text.lower())):
            continue
        if entry[2]:
            slots[int(entry[2])] = line, entry[3]
        elif re.fullmatch("[0-9]{1,3}", entry[3]):
            bounds[entry[1]] = int(entry[3])
    for number in range(bounds["from board"], bounds["to board"] + 1):
        line, code = slots.get(number, (0, ""))
        yield line, number, code


def _dlm_deal(code: str, _: int) -> Deal:
    """Each letter gives the holders of two cards, from the spade ace down. A checksum follows."""
    if not re.fullmatch(r"[a-p]{26}\d*", code):
        raise UnreadableError("This deal is missing, or is not 26 letters from a to p.")
    holders = [holder for letter in code[:26] for holder in divmod(ord(letter) - ord("a"), 4)]
    return Deal(tuple(Hand.of(card for card in DECK if holders[card] == seat) for seat in SEATS))


def _dup_deal(digits: str, _: int) -> Deal:
    """North's, East's and South's cards, by number."""
    if not _DUP_CARDS.fullmatch(digits):
        raise UnreadableError("This deal is not 39 card numbers from 01 to 52.")
    cards = [DECK[int(digits[at : at + 2]) - 1] for at in range(0, _DIGITS, 2)]
    return Deal.of({seat: Hand.of(cards[13 * seat : 13 * seat + 13]) for seat in SEATS[:3]})


def _dge_deal(text: str, _: int) -> Deal:
    """North, East, South and West, with a symbol before each suit."""
    hands = text.translate(str.maketrans("\x03\x04\x05", "...")).split("\x06")[1:]
    if len(hands) != 4:
        raise UnreadableError(f"A deal has four hands, not {len(hands)}.")
    return notation.deal_of(dict(zip(SEATS, hands, strict=True)), notation.dotted_hand_of)


def _ber_deal(text: str, _: int) -> Deal:
    """Each card's holder, from the spade ace down. North is 1."""
    if not re.fullmatch("[1-4]{52}", text):
        raise UnreadableError("This deal is not 52 digits from 1 to 4.")
    return Deal(tuple(Hand.of(c for c in DECK if int(text[c]) == seat + 1) for seat in SEATS))


def _bhg_deal(text: str, number: int) -> Deal:
    """Each hand's cards, clockwise from the dealer. A is the spade ace, and z the club two."""
    if not re.fullmatch("[A-Za-z]{52}", text):
        raise UnreadableError("This deal is not 52 letters.")
    cards, dealer = [_BHG_CARDS[letter] for letter in text], Seat.dealer_of(number)
    return Deal.of({dealer.after(n): Hand.of(cards[13 * n : 13 * n + 13]) for n in range(4)})


def _read_csv(document: Document) -> Iterator[Reading]:
    begun = False  # a title or a header may come first
    for row in spreadsheet.rows(document, _ROW):
        if isinstance(row, Skipped):
            yield row
            continue
        line, cells = row
        begun = begun or (len(cells) >= 18 and any(map(str.isdigit, cells)))
        try:
            if begun:
                yield _row_draft([cell.strip("'").removesuffix(".0") for cell in cells]).board()
        except KibitzError as error:
            yield Skipped(document.at(line), str(error))


def _row_draft(cells: list[str]) -> Draft:
    """Sixteen holdings from North's spades on, the board's number, and "N/-" or "E/NS"."""
    if len(cells) < 18 or "/" not in cells[17]:
        raise UnreadableError("This row is not 16 holdings, a board number and its dealer.")
    hands = {seat: ".".join(cells[4 * seat : 4 * seat + 4]) for seat in SEATS}
    dealer, _, vulnerable = cells[17].partition("/")
    return Draft(
        deal=notation.deal_of(hands, lambda hand: notation.hand_of(hand.split("."))),
        number=cells[16].lstrip("0") or None,
        dealer=notation.seat_of(dealer),
        vulnerability=notation.vulnerability_of(vulnerable),
    )
