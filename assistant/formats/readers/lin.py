"""LIN, Bridge Base Online's format: vugraph matches, sessions and single hands."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice

from assistant.bridge import CALLS, Alert, Call, Deal, Seat
from assistant.errors import KibitzError, LimitError, UnreadableError
from assistant.formats import awards, limits, notation
from assistant.formats.draft import COMMENTARY, Draft
from assistant.formats.intake.document import Document
from assistant.formats.readers.lin_records import Record, boards
from assistant.formats.remarks import Notice, Reading, Skipped, quote

SIGN = re.compile(r"(?:^ *|\|)(?:md|qx|vg|pn)\|", re.IGNORECASE | re.MULTILINE)
_TYPED_HAND = re.compile(r"(?i)(?:[AKQJT0-9x]+\.){3}|♠.*♥.*♦")

SEAT_ORDER = (Seat.SOUTH, Seat.WEST, Seat.NORTH, Seat.EAST)
"""Of the hands, the names and the dealer's digit, whoever deals."""

_DEALERS = dict(zip("1234", SEAT_ORDER, strict=True))
_ROOMS = {"o": "Open", "c": "Closed"}
_SCORING = {"I": "IMP", "P": "MP", "B": "BAM"}
_LONGEST_RESULT = 60
PLAIN_CALLS = {str(call)[:2]: call for call in CALLS[3:]} | dict(zip("pdr", CALLS[:3], strict=True))
"""As BBO writes them."""
_CALL = re.compile(r"([1-7](?:NT|[SHDCN])|PASS|DBL|RDBL|XX|[PDRX])(!?)|[-\s]|(.)", re.DOTALL)


def read(document: Document) -> Iterator[Reading]:
    typed: list[Notice] = []
    for record in boards(_noting_typed_hands(document, typed)):
        try:
            yield draft_of(record).board()
        except KibitzError as error:
            yield Skipped(document.at(record.line, record.number), str(error))
    yield from typed


def _noting_typed_hands(document: Document, notices: list[Notice]) -> Iterator[tuple[int, str]]:
    """A line without tags may be wrapped commentary, so its cards are reported and not read."""
    untagged = 0
    for number, line in document.lines():
        if "|" in line:
            untagged = 0
        elif line:
            untagged += 1
            if untagged > limits.RECORD_ITEMS:
                most = f"{limits.RECORD_ITEMS:,} lines without a tag"
                raise LimitError(f"At line {number}, this LIN is past the limit of {most}.")
            if not notices and _TYPED_HAND.search(line, 0, 100):
                hand = quote(line)
                reason = f"Typed hands among LIN, such as {hand}, are not read: give them apart."
                notices.append(Notice(document.at(number), reason))
        yield number, line


def embedded_draft(text: str) -> Draft:
    """The one board of LIN that a table's row carries. Raises one of our errors."""
    found = [draft_of(record) for record in islice(boards([(1, text)]), 2)]
    if len(found) != 1:
        raise UnreadableError("The play data of this row is not one board of LIN.")
    return found[0]


def draft_of(record: Record) -> Draft:
    """Raises one of our errors for a bad deal. Lesser faults become the draft's doubts."""
    if not record.deal:
        raise UnreadableError("This board has no deal: its md tag is missing or empty.")
    dealer, deal = _dealer_and_deal(record.deal)
    draft = Draft(deal=deal, dealer=dealer, number=record.number, room=_ROOMS.get(record.room))
    if "x" in record.deal.lower():
        draft.doubt(notation.ASSUMED)
    for doubt in record.doubts:
        draft.doubt(doubt)
    for warning in record.warnings:
        draft.warn(warning)
    if record.has_commentary:
        draft.pass_over(COMMENTARY)
    if record.adjustment:
        draft.adjust(awards.percentages_of(record.adjustment))
    _seat_players(draft, record.line_up)
    with draft.doubting():
        if "sv" in record.headings:
            draft.vulnerability = notation.vulnerability_of(record.headings["sv"])
    with draft.doubting():
        _read_calls(draft, record)
    with draft.doubting():
        _read_cards(draft, record.cards)
    if record.claim.strip():
        with draft.doubting():
            draft.tricks = notation.tricks_of(record.claim)
    if record.contract:
        with draft.doubting():
            draft.state(notation.read_contract(record.contract))
    _read_match(draft, record)
    return draft


@lru_cache(maxsize=64)  # the second room repeats the first
def _dealer_and_deal(text: str) -> tuple[Seat | None, Deal]:
    text = "".join(text.split()).upper()
    hands = (text[1:] if text[:1].isdigit() else text).rstrip(",").split(",")
    if len(hands) > 4:
        raise UnreadableError(f"A deal has four hands, not {len(hands)}.")
    held = dict(zip(SEAT_ORDER, hands, strict=False))
    deal = notation.deal_of(
        notation.with_spots(held) if "X" in text else held, notation.lettered_hand_of
    )
    return _DEALERS.get(text[:1]), deal


def _seat_players(draft: Draft, line_up: str | None) -> None:
    names = line_up.split(",") if line_up else []
    if len(names) >= 4 and not "".join(names[4:]).strip():
        south, west, north, east = map(notation.player_of, names[:4])
        draft.players = (north, east, south, west)
    elif len(names) == 1:  # a teaching hand names only its hero
        draft.players = (None, None, notation.player_of(names[0]), None)
    elif any(map(str.strip, names)):
        draft.warn(f"The record has {len(names)} names for four seats, so none was used.")


@lru_cache(maxsize=512)
def calls_of(text: str) -> tuple[tuple[Call, bool], ...]:
    """Each call, and whether it was alerted. Old files run them together: "1Sp4S!ppp"."""
    parts = _CALL.findall(text.translate(notation.SUIT_SYMBOLS).upper().replace("?", ""))
    if any(stray for _, _, stray in parts):
        raise UnreadableError(f"{quote(text)} is not a call.")
    return tuple((notation.call_of(call), bool(mark)) for call, mark, _ in parts if call)


def _read_calls(draft: Draft, record: Record) -> None:
    calls, explanations = draft.calls, record.explanations
    if not explanations and PLAIN_CALLS.keys() >= set(record.calls):
        calls += map(PLAIN_CALLS.__getitem__, record.calls)
        return
    for count, text in enumerate(record.calls, 1):
        alerted = False
        for call, alerted in calls_of(text):
            if alerted:
                draft.alerts.append(Alert(len(calls)))
            calls.append(call)
        if count in explanations and calls and (explanation := explanations[count].strip()):
            if alerted:
                draft.alerts.pop()
            draft.alerts.append(Alert(len(calls) - 1, explanation, alerted))


def _read_cards(draft: Draft, cards: list[str]) -> None:
    try:
        draft.play = list(map(notation.CARDS.__getitem__, cards))
    except KeyError:
        for text in cards:
            draft.play.extend(notation.cards_of(text))


def _read_match(draft: Draft, record: Record) -> None:
    """`vg` is the event, segment, scoring, first and last board, then each team and its score."""
    title, results = record.match.title, record.results
    if len(title) < 9:
        draft.event = "".join(title[:1]).strip() or None
        return
    *event, scoring, first = (part.strip() for part in title[:-5])
    draft.event = ", ".join(filter(None, event)) or None
    draft.scoring = _SCORING.get(scoring.upper())
    if (start := notation.integer_of(first)) is not None and record.room and record.index:
        at = 2 * (int(record.index) - start) + (record.room == "c")
        if 0 <= at < len(results):
            _state_result(draft, results[at][:_LONGEST_RESULT])


def _state_result(draft: Draft, result: str) -> None:
    if awards.is_adjusted(result):
        draft.adjust(awards.percentages_of(result))
        return
    with suppress(KibitzError):  # a blank, or some word of the operator's
        draft.state(notation.read_contract(result))
