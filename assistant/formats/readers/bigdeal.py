"""BigDeal's CSV, and its bare lists of deals for other programs: DGE, BER and BHG."""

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
SIGN = re.compile("|".join(sign.pattern for sign in (_BHG, _BER, _DGE, _ROW)), _ROW.flags)
_BHG_CARDS = dict(zip(ascii_letters.swapcase(), DECK, strict=True))


def read(document: Document) -> Iterator[Reading]:
    if _DGE.match(document.head):
        return _read_list(document, r"\x06[^\s\0]{0,67}", _dge_deal)
    if _BER.match(document.head):
        return _read_list(document, r"[^\s\0]{1,52}", _ber_deal)
    if _BHG.match(document.head):
        return _read_list(document, r"[^\s\0]+", _bhg_deal)
    return _read_csv(document)


def _read_list(
    document: Document, record: str, deal_of: Callable[[str, int], Deal]
) -> Iterator[Reading]:
    """These have no board numbers, so they start at 1."""
    deals = (found[0] for _, line in document.lines() for found in re.finditer(record, line))
    for number, text in enumerate(deals, 1):
        try:
            draft = Draft(deal=deal_of(text, number), number=str(number))
            draft.deal.whole_hands()
        except KibitzError as error:
            yield Skipped(document.at(board=str(number)), str(error))
            continue
        draft.follow_board_number()
        yield draft.board()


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
