"""Richard's Bridge Notation: a one-letter label a line, and a blank line between records."""

from __future__ import annotations

import re
from collections.abc import Iterator

from assistant.bridge import Alert, Deal, Seat
from assistant.errors import KibitzError, UnreadableError
from assistant.formats import notation
from assistant.formats.draft import COMMENTARY, Draft, pass_out
from assistant.formats.hand_records import Found, Undealt
from assistant.formats.intake.document import Document
from assistant.formats.remarks import Skipped

SIGN = re.compile(r"^% ?RBN\b|^H [NESW][:;](?:[^.\n]*+\.){2}", re.MULTILINE)
_SCORING = {"I": "IMP", "X": "IMP", "M": "MP", "N": "MP", "B": "BAM", "R": "Rubber"}
_PROSE = "{"
_ROOMS = {"O": "Open", "C": "Closed"}


def read(document: Document) -> Iterator[Found]:
    standing: dict[str, str] = {}
    for line, record in _records(document):
        standing |= {label: record[label] for label in "DEF" if label in record}
        if "H" in record or record.get("B", standing.get("B")) != standing.get("B"):
            standing |= {label: record.get(label, "") for label in "BH"}
        if record.keys() & set("HAC"):  # the other room's record has no B or H of its own
            place = document.at(line, standing.get("B"))
            try:
                draft = _draft_of(standing | record)
            except KibitzError as error:
                yield Skipped(place, str(error))
                continue
            yield draft.board() if draft.deal.known else Undealt(place, draft)


def _records(document: Document) -> Iterator[tuple[int, dict[str, str]]]:
    record: dict[str, str] = {}
    start, in_prose = 0, False
    for number, raw in document.lines():
        line = raw.strip()
        in_prose = bool(line) and (in_prose or line.startswith("{"))
        label = "" if in_prose or line[1:2] not in ("", " ") else line[:1]
        if record and (not line or (label in record and label in "BHAN")):
            yield start, record
            record = {}
        if label.isalnum() and label.isascii():
            start = start if record.keys() - {_PROSE} else number
            record.setdefault(label, line[2:].strip())
        if in_prose:
            record[_PROSE] = ""
        in_prose = in_prose and not line.endswith("}")
    if record:
        yield start, record


def _draft_of(record: dict[str, str]) -> Draft:
    north_south, west_east, room, *_ = [*record.get("N", "").split(":"), "", ""]
    north, _, south = north_south.partition("+")
    west, _, east = west_east.partition("+")
    draft = Draft(
        deal=_deal_of(record.get("H", "")) if record.get("H") or "C" not in record else Deal(),
        number=record.get("B", "").partition(":")[0] or None,
        players=tuple(map(notation.player_of, (north, east, south, west))),
        event=record.get("E") or None,
        scoring=_SCORING.get(record.get("F", "").partition(":")[0]),
        room=_ROOMS.get(room),
        passed_over=(COMMENTARY,) if _PROSE in record else (),
    )
    draft.state_date(record.get("D", ""))
    with draft.doubting():
        _read_auction(draft, record)
    with draft.doubting():
        if contract := re.match(r"(P|[1-7][SHDCN][XR]?)[^:]*:?([NESW]?)", record.get("C", "")):
            draft.state(notation.read_contract(contract[1].replace("R", "XX")))
            draft.state_declarer(notation.seat_of(contract[2]))
    with draft.doubting():
        _read_play(draft, record.get("P", ""))
    with draft.doubting():
        if result := re.match(r"([0-9]+)([+-][0-9]{1,4})?", record.get("R", "")):
            draft.tricks = notation.tricks_of(result[1])
            draft.score_ns = None if draft.scoring == "Rubber" else notation.integer_of(result[2])
    return draft


def _deal_of(text: str) -> Deal:
    """Clockwise from the seat named. Dots for voids at the end of a hand may be left out."""
    first, *hands = re.split("[:;]", text.replace(" ", ""))
    if not hands or any(hands[4:]):
        raise UnreadableError("This board has no H line with a seat and up to four hands.")
    start = Seat.parse(first[:20])
    padded = (hand + "." * (3 - hand.count(".")) for hand in hands[:4])
    known = {start.after(turn): hand for turn, hand in enumerate(padded)}
    return notation.deal_of(known, notation.dotted_hand_of)


def _read_auction(draft: Draft, record: dict[str, str]) -> None:
    heading, _, calls = record.get("A", "").partition(":")
    draft.dealer = notation.seat_of(heading[:1].strip("X"))
    if vulnerable := heading[1:2].strip("X?"):
        draft.vulnerability = notation.vulnerability_of(vulnerable)
    for word in re.findall(r"[1-7][SHDCN]|\^[0-9]|[^\s:!?Y]", calls):
        if word == "A":
            pass_out(draft.calls)
        elif word[0] not in "*^":
            draft.calls.append(notation.call_of(word))
        elif draft.calls:
            draft.alerts.append(Alert(len(draft.calls) - 1, record.get(word[1:], "")))


def _read_play(draft: Draft, text: str) -> None:
    """A card without a suit follows the one led. Reading stops at a mark for "any card"."""
    for trick in re.split("[:;]", re.sub(r"\^[0-9]|[\s!?*]", "", text)):
        led = ""
        for suit, rank in re.findall(r"([SHDC]?)(.)", trick):
            if rank in "-+~.Y":
                return
            led = led or suit
            draft.play.append(notation.card_of((suit or led) + rank))
