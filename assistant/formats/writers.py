"""Boards as PBN, LIN, links, CSV and JSON. A record's text stays text in every format."""

from __future__ import annotations

import csv
import io
import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from urllib.parse import quote

from assistant.bridge import (
    SEATS,
    SUITS,
    Auction,
    Board,
    Hand,
    Player,
    Seat,
    Vulnerability,
)
from assistant.bridge.play import tricks_by_seat
from assistant.errors import UnreadableError
from assistant.formats import awards, jsonl
from assistant.formats.draft import ADJUSTED
from assistant.formats.notation import NAME_AND_ID, integer_of
from assistant.formats.readers.exchange_csv import COLUMNS, TEXT_MARK, WORD_LISTS
from assistant.formats.readers.lin import PLAIN_CALLS, SEAT_ORDER
from assistant.formats.readers.lin_records import (
    ADJUSTED_NOTE,
    CONTRACT_NOTE,
    DOUBT_NOTE,
    NO_ROOM_NOTE,
)
from assistant.formats.readers.pbn_tags import BARE_ALERT

_HANDVIEWER = "https://www.bridgebase.com/tools/handviewer.html?lin="
_LIN_CALLS = {call: text for text, call in PLAIN_CALLS.items()}
_LIN_VULNERABLE = dict(zip(Vulnerability, "oneb", strict=True))

_FORMULA_STARTS = ("=", "+", "-", "@", TEXT_MARK)


def one_line(text: str) -> str:
    """With a space for each line break or control character, which could start a forged record."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def adjustment_of(board: Board) -> str:
    """What the director gave. It is written out, so that the play is never scored in its place."""
    if board.awarded:
        return awards.text_of(board.awarded)
    return "Adjusted" if ADJUSTED in board.warnings else ""


def doubt_of(board: Board) -> str:
    """Why the board is unsound. It is written out, so that converting never makes it evidence."""
    return "" if board.sound else " ".join(board.warnings) or "The record is unsound."


def pbn_file(boards: Iterable[Board]) -> Iterator[str]:
    yield "% PBN 2.1\n% EXPORT\n%Content-type: text/x-pbn; charset=UTF-8\n"
    for board in boards:
        yield "".join(f"{line}\n" for line in _pbn_game(board)) + "\n"


def _pbn_game(board: Board) -> Iterator[str]:
    # The fifteen tags that the standard requires, in its order.
    required = {
        "Event": board.event,
        "Site": None,
        "Date": board.date.isoformat().replace("-", ".") if board.date else "????.??.??",
        "Board": board.number,
        **{seat.label: _pbn_name(board.players[seat]) for seat in (Seat.WEST, *SEATS[:3])},
        "Dealer": board.dealer,
        "Vulnerable": board.vulnerability,
        "Deal": _pbn_deal(board),
        "Scoring": board.scoring,
        "Declarer": "" if board.passed_out else board.declarer,
        "Contract": "Pass" if board.passed_out else board.contract,
        "Result": "" if board.passed_out else board.tricks,
    }
    yield from (_pbn_tag(name, "?" if value is None else value) for name, value in required.items())
    alerts = board.auction.alerts if board.auction else ()
    score = board.bare_score if board.score_ns is None else board.score_ns
    optional = {  # in alphabetical order, as it also requires; four of them are ours
        "Adjusted": adjustment_of(board),
        "BidSystemEW": board.conventions[1],
        "BidSystemNS": board.conventions[0],
        "Doubt": doubt_of(board),
        "Room": board.room,
        "Score": None if score is None else f"NS {score}",
        "Seats": None if board.seats_known else "Unknown",
        "Unalerted": " ".join(str(n) for n, alert in enumerate(alerts, 1) if not alert.alerted),
    }
    yield from (_pbn_tag(name, value) for name, value in optional.items() if value)
    if board.auction:
        yield from _pbn_auction(board.auction)
    yield from _pbn_play(board)


def _pbn_tag(name: str, value: object) -> str:
    text = one_line(str(value)).replace("\\", "\\\\").replace('"', '\\"')
    padding = " " if text.startswith("#") else ""  # or it would inherit another game's value
    return f'[{name} "{padding}{text}"]'


def _pbn_name(player: Player | None) -> str | None:
    if not player:
        return None
    if player.federation_id and NAME_AND_ID.fullmatch(
        full := f"{player.name}#{player.federation_id}"
    ):
        return full
    return player.name + (" " if NAME_AND_ID.fullmatch(player.name) else "")


def _pbn_deal(board: Board) -> str:
    first = board.dealer or Seat.NORTH
    return f"{first}:" + " ".join(str(board.deal[first.after(turn)] or "-") for turn in range(4))


def _pbn_auction(auction: Auction) -> Iterator[str]:
    yield _pbn_tag("Auction", auction.dealer)
    marks = {alert.index: f" ={number}=" for number, alert in enumerate(auction.alerts, 1)}
    calls = [f"{call}{marks.get(index, '')}" for index, call in enumerate(auction.calls)]
    yield from (" ".join(calls[start : start + 4]) for start in range(0, len(calls), 4))
    if not auction.is_complete:
        yield "*"
    for number, alert in enumerate(auction.alerts, 1):
        yield _pbn_tag("Note", f"{number}:{alert.explanation or BARE_ALERT}")


def _pbn_play(board: Board) -> Iterator[str]:
    if not ((board.play or board.on_lead) and (leader := board.leader)):
        return
    if not board.contract:
        if board.on_lead:
            yield from (_pbn_tag("Play", leader), "*")
        return
    yield _pbn_tag("Play", leader)
    for trick in tricks_by_seat(board.play, leader, board.contract.strain):
        yield " ".join(str(trick.get(leader.after(column), "-")) for column in range(4))
    if len(board.play) < 52:
        yield "*"


def line_of(board: Board) -> str:
    return _lin_text(_lin_tags(board, listed=True))


def link_to(board: Board) -> str:
    return _HANDVIEWER + quote(_lin_text(_lin_tags(board, listed=bool(board.room))), safe="")


def _lin_text(tags: Iterator[tuple[str, str]]) -> str:
    # LIN has no escape for its bar.
    return "".join(f"{tag}|{one_line(value).replace('|', '/')}|" for tag, value in tags)


def _lin_tags(board: Board, *, listed: bool) -> Iterator[tuple[str, str]]:
    """Programs list a file's boards by `qx`, which names a room whether there was one or not."""
    number = integer_of(board.number) if listed else None
    if number:
        yield "qx", f"{'c' if board.room == 'Closed' else 'o'}{number}"
    # LIN cannot name a pair without seating it.
    players = [board.players[seat] if board.seats_known else None for seat in SEAT_ORDER]
    yield "pn", ",".join(player.name.replace(",", " ") if player else "" for player in players)
    yield "st", ""
    dealer = SEAT_ORDER.index(board.dealer) + 1 if board.dealer else ""
    yield "md", f"{dealer}{','.join(_lin_hand(board.deal[seat]) for seat in SEAT_ORDER)}"
    yield "rh", ""
    if board.number:
        yield "ah", f"Board {board.number}"
    if board.vulnerability:
        yield "sv", _LIN_VULNERABLE[board.vulnerability]
    if number and board.room not in ("Open", "Closed"):
        yield "nt", NO_ROOM_NOTE
    if doubt := doubt_of(board):
        yield "nt", DOUBT_NOTE + doubt
    if adjustment := adjustment_of(board):
        yield "nt", ADJUSTED_NOTE + adjustment
    if board.auction:
        yield from _lin_calls(board.auction)
    bid = board.sound and board.auction and board.auction.is_complete
    if (board.contract or board.passed_out) and not bid:
        yield "nt", f"{CONTRACT_NOTE}{board.contract or 'Pass'} {board.declarer or ''}".rstrip()
    yield from (("pc", str(card)) for card in board.play)
    if board.tricks is not None and not (board.sound and len(board.play) == 52):
        yield "mc", str(board.tricks)
    yield "pg", ""


def _lin_hand(hand: Hand | None) -> str:
    return "".join(f"{suit}{hand.holding(suit)}" for suit in SUITS) if hand else ""


def _lin_calls(auction: Auction) -> Iterator[tuple[str, str]]:
    alerts = {alert.index: alert for alert in auction.alerts}
    for index, call in enumerate(auction.calls):
        alert = alerts.get(index)
        yield "mb", _LIN_CALLS[call] + ("!" if alert and alert.alerted else "")
        if alert and alert.explanation:
            yield "an", alert.explanation


def csv_file(boards: Iterable[Board]) -> Iterator[str]:
    yield _csv_line(COLUMNS)
    for board in boards:
        record = jsonl.record_of(board)
        record |= {"sound": board.sound, "seats_known": board.seats_known}
        record |= {name: " ".join(record[name]) for name in WORD_LISTS}
        yield _csv_line(
            _csv_cell(record.get(name, {}).get(key) if key else record.get(name))
            for name, key in COLUMNS.values()
        )


def _csv_cell(value: object) -> str | float:
    if isinstance(value, str):
        text = one_line(value).strip()
        return TEXT_MARK + text if text.startswith(_FORMULA_STARTS) else text
    if isinstance(value, int | float) and not isinstance(value, bool):
        return value
    return "" if value in (None, ()) else one_line(json.dumps(value, ensure_ascii=False))


def _csv_line(cells: Iterable[str | float]) -> str:
    line = io.StringIO()
    # All text is quoted, so that a spreadsheet that splits at semicolons finds no new cell in it.
    csv.writer(line, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n").writerow(cells)
    return line.getvalue()


WRITERS: Mapping[str, Callable[[Iterable[Board]], Iterator[str]]] = {
    "pbn": pbn_file,
    "lin": lambda boards: (line_of(board) + "\n" for board in boards),
    "link": lambda boards: (link_to(board) + "\n" for board in boards),
    "csv": csv_file,
    "jsonl": lambda boards: (jsonl.encode(board) + "\n" for board in boards),
}


def write(boards: Iterable[Board], format: str) -> Iterator[str]:
    """Stream the text of a file, in pieces that end their own lines. Save it as UTF-8.

    Raises `UnreadableError` for a format that is not in `WRITERS`.
    """
    if format not in WRITERS:
        raise UnreadableError(f"{format!r} is not one of the formats {', '.join(WRITERS)}.")
    return WRITERS[format](boards)
