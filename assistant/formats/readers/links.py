"""Links to BBO's handviewer, Bridge Solver and BEN. They are decoded, and never fetched."""

from __future__ import annotations

import html
import re
from collections.abc import Callable, Iterator
from itertools import groupby
from urllib.parse import unquote

from assistant.bridge import SEATS, Alert, Hand, Seat
from assistant.errors import KibitzError, UnreadableError
from assistant.formats import notation
from assistant.formats.draft import COMMENTARY, Draft
from assistant.formats.intake.document import Document
from assistant.formats.readers.lin import calls_of, draft_of
from assistant.formats.readers.lin_records import boards
from assistant.formats.remarks import Notice, Reading, Skipped
from assistant.formats.typed.reader import read_lines

NO_CARDS = (
    "This link holds no cards, and links are never fetched: open it in a browser and copy the long"
    " address that it leads to, or save the hand as a LIN or PBN file."
)

_VIEWER = r"(?:handviewer\.html?|ddummy\.html?)\?"
_BEN = r"(?:\w{1,20}=[^&\s]{0,40}&){0,8}deal=(?:\(|%28)"
_LINK = re.compile(rf"{_VIEWER}|[?&](?=lin=)|\?(?={_BEN})", re.IGNORECASE)
_ONLY_AN_ADDRESS = r"[<\s]*(?:https?://|www\.|tinyurl\.com/|bit\.ly/)\S+\s*"
SIGN = re.compile(
    rf"^[^%{{;|\n]*?(?:{_LINK.pattern})|\A{_ONLY_AN_ADDRESS}\Z", re.IGNORECASE | re.MULTILINE
)
# Names and explanations often hold a bare "&", which does not start a parameter.
_NEXT_PARAMETER = re.compile(r"&(?:amp;)?(?=\w{1,20}=)")
_BEFORE_LIN = re.compile(r"\Ahttps?://[^|\s]*?[?&]lin=")
_COMMENT = re.compile(r"\{[^{}]*\}")


def read(document: Document) -> Iterator[Reading]:
    """Whatever stands between the links is typed text."""
    for is_link, run in groupby(_links_and_words(document), key=lambda part: part[0]):
        lines = (line for _, line in run)
        if is_link:
            for number, link in lines:
                yield from _read_link(document, number, link)
        else:
            found = read_lines(document, lines)
            yield from (each for each in found if document.named or not isinstance(each, Notice))


def _links_and_words(document: Document) -> Iterator[tuple[bool, tuple[int, str]]]:
    """The text cut into links and the rest: whether each part is a link, its line and itself."""
    for number, line in document.lines():
        if not _LINK.search(line):
            yield bool(re.fullmatch(_ONLY_AN_ADDRESS, line)), (number, line)
            continue
        for part in re.split(r"[\s<(](?=https?://)", line):
            start = end = len(part)
            if link := _LINK.search(part):
                start = part.rfind(" ", 0, link.start()) + 1
                end = link.end() + len(_without_trailing_words(part[link.end() :].rstrip()))
            for is_link, text in (
                (False, part[:start]),
                (True, part[start:end]),
                (False, part[end:]),
            ):
                if text.strip():
                    yield is_link, (number, text)


def _read_link(document: Document, number: int, link: str) -> Iterator[Reading]:
    if not _LINK.search(link):
        yield Skipped(document.at(number), NO_CARDS)
    try:
        yield from (draft.board() for draft in drafts_of(link))
    except KibitzError as error:
        yield Skipped(document.at(number), str(error))


def drafts_of(text: str) -> Iterator[Draft]:
    """The boards of the link in this text, if it has one. Raises one of our errors."""
    if not (start := _LINK.search(text)):
        return
    query = _without_trailing_words(text[start.end() :].strip()).rstrip("\"'>`")
    pairs = (part.partition("=") for part in _NEXT_PARAMETER.split(query))
    values = {name.lower(): value for name, _, value in pairs}
    if "lin" in values or query.startswith(("md|", "pn|")):
        found = False
        for record in boards([(1, lin_of(values.get("lin", query)))]):
            found = True
            yield draft_of(record)
        if not found:
            raise UnreadableError(NO_CARDS)
        return
    values = {name: unquote(value.replace("+", " ")).strip() for name, value in values.items()}
    if "deal" in values:
        yield _ben(values)
    elif values.keys() & {"north", "east", "south", "west"}:
        yield _bridge_solver(values)
    elif values.keys() & set("nesw"):
        yield _handviewer(values)
    else:
        raise UnreadableError(NO_CARDS)


def _without_trailing_words(query: str) -> str:
    """A pasted link may hold bare spaces, in "Board 1" or a name, and be followed by a question."""
    end = max(query.rfind("|"), query.rfind("&"), 0)
    if re.match(_BEN, query):
        end = max(end, query.find(")"))
    if re.match("&[nesw]n=", query[end:]):
        return query
    return query[:end] + query[end:].partition(" ")[0]


def lin_of(text: str) -> str:
    """The LIN in a link's parameter, or in a table's cell, which may hold the whole link."""
    text = _BEFORE_LIN.sub("", text)
    # A plus is a space only where spaces are not otherwise written: "5+ hearts" must survive.
    if not re.search(r" |%20", text) and re.search(r"(?i)board\+\d", text):
        text = text.replace("+", " ")
    lin = unquote(text)
    is_encoded_twice = "|" not in lin or "%2C" in lin  # as mail and chat programs do
    return unquote(lin) if is_encoded_twice else lin


def _heading(draft: Draft, number: str, dealer: str, vulnerable: str | None) -> None:
    draft.number = number or None
    with draft.doubting():
        draft.dealer = notation.seat_of(dealer)
    with draft.doubting():
        draft.vulnerability = notation.vulnerability_of(vulnerable) if vulnerable else None


def _dealt(hands: dict[Seat, str], read_hand: Callable[[str], Hand]) -> Draft:
    hands = {seat: hand.translate(notation.SUIT_SYMBOLS).upper() for seat, hand in hands.items()}
    draft = Draft(deal=notation.deal_of(notation.with_spots(hands), read_hand))
    if any("X" in hand for hand in hands.values()):
        draft.doubt(notation.ASSUMED)
    return draft


def _handviewer(values: dict[str, str]) -> Draft:
    hands = {seat: values.get(str(seat).lower(), "").rstrip(".,)") for seat in SEATS}
    names = (html.unescape(values.get(f"{seat}n".lower(), "")) for seat in SEATS)
    draft = _dealt(hands, notation.lettered_hand_of)
    draft.players = tuple(map(notation.player_of, names))
    _heading(draft, values.get("b", ""), values.get("d", ""), values.get("v"))
    with draft.doubting():
        _read_auction(draft, _COMMENT.sub("", values.get("a", "")))
    with draft.doubting():
        draft.play.extend(notation.cards_of(_COMMENT.sub("", values.get("p", ""))))
    if _COMMENT.search(values.get("a", "") + values.get("p", "")):
        draft.pass_over(COMMENTARY)
    with draft.doubting():
        draft.tricks = notation.tricks_of(values["c"]) if values.get("c") else None
    return draft


def _read_auction(draft: Draft, text: str) -> None:
    """Read "1sp2c(game force)p", or "-4sn" for a contract and declarer without an auction."""
    if re.fullmatch(r"(?i)-[1-7](?:nt|[shdcn])x*[nesw]x*", text):
        draft.state(notation.read_contract(text[1:]))
        return
    for at, part in enumerate(re.split(r"\(([^()]*)\)", text)):
        if at % 2 == 0:
            draft.calls += [call for call, _ in calls_of(part)]
        elif draft.calls:
            draft.alerts.append(Alert(len(draft.calls) - 1, part.strip()))


def _ben(values: dict[str, str]) -> Draft:
    """The deal is "('four hands from North', 'dealer vulnerability calls')"."""
    cards, _, rest = re.sub(r"[()'\"]", " ", values["deal"]).partition(",")
    hands, (dealer, vulnerable, *calls) = cards.split(), [*rest.split(), "", ""]
    if len(hands) != 4:
        raise UnreadableError(f"A deal has four hands, not {len(hands)}.")
    draft = _dealt(dict(zip(SEATS, hands, strict=True)), notation.dotted_hand_of)
    _heading(draft, values.get("board_no", ""), dealer, vulnerable)
    with draft.doubting():
        draft.calls = [notation.call_of(call) for call in calls if call]
    return draft


def _bridge_solver(values: dict[str, str]) -> Draft:
    hands = {seat: values.get(seat.name.lower(), "") for seat in SEATS}
    draft = _dealt(hands, notation.dotted_hand_of)
    _heading(draft, values.get("board", ""), values.get("dealer", ""), values.get("vul"))
    with draft.doubting():
        if values.get("contract"):
            draft.state(notation.read_contract(values["contract"]))
            draft.state_declarer(notation.seat_of(values.get("declarer", "")))
            lead = values.get("lead") or values.get("leadcard")
            draft.play = [notation.card_of(lead)] if lead else []
    return draft
