"""A board as one line of LIN, or as a link to BBO's handviewer."""

from __future__ import annotations

from collections.abc import Iterator
from urllib.parse import quote

from assistant.bridge import DOUBLE, PASS, REDOUBLE, SUITS, Auction, Board, Hand, Vulnerability
from assistant.formats.notation import integer_of
from assistant.formats.readers.lin.meaning import SEAT_ORDER
from assistant.formats.readers.lin.records import (
    ADJUSTED_NOTE,
    CONTRACT_NOTE,
    DOUBT_NOTE,
    NO_ROOM_NOTE,
)
from assistant.formats.writers.text import adjustment_of, doubt_of, one_line

_HANDVIEWER = "https://www.bridgebase.com/tools/handviewer.html?lin="
_CALLS = {PASS: "p", DOUBLE: "d", REDOUBLE: "r"}
_VULNERABLE = dict(zip(Vulnerability, "oneb", strict=True))


def line_of(board: Board) -> str:
    return _joined(_tags(board, listed=True))


def link_to(board: Board) -> str:
    return _HANDVIEWER + quote(_joined(_tags(board, listed=bool(board.room))), safe="")


def _joined(tags: Iterator[tuple[str, str]]) -> str:
    # LIN has no escape for its bar.
    return "".join(f"{tag}|{one_line(value).replace('|', '/')}|" for tag, value in tags)


def _tags(board: Board, *, listed: bool) -> Iterator[tuple[str, str]]:
    """Programs list a file's boards by `qx`, which names a room whether there was one or not."""
    number = integer_of(board.number) if listed else None
    if number:
        yield "qx", f"{'c' if board.room == 'Closed' else 'o'}{number}"
    # LIN cannot name a pair without seating it.
    players = [board.players[seat] if board.seats_known else None for seat in SEAT_ORDER]
    yield "pn", ",".join(player.name.replace(",", " ") if player else "" for player in players)
    yield "st", ""
    dealer = SEAT_ORDER.index(board.dealer) + 1 if board.dealer else ""
    yield "md", f"{dealer}{','.join(_hand(board.deal[seat]) for seat in SEAT_ORDER)}"
    yield "rh", ""
    if board.number:
        yield "ah", f"Board {board.number}"
    if board.vulnerability:
        yield "sv", _VULNERABLE[board.vulnerability]
    if number and board.room not in ("Open", "Closed"):
        yield "nt", NO_ROOM_NOTE
    if doubt := doubt_of(board):
        yield "nt", DOUBT_NOTE + doubt
    if adjustment := adjustment_of(board):
        yield "nt", ADJUSTED_NOTE + adjustment
    if board.auction:
        yield from _calls(board.auction)
    bid = board.sound and board.auction and board.auction.is_complete
    if (board.contract or board.passed_out) and not bid:
        yield "nt", f"{CONTRACT_NOTE}{board.contract or 'Pass'} {board.declarer or ''}".rstrip()
    yield from (("pc", str(card)) for card in board.play)
    if board.tricks is not None and not (board.sound and len(board.play) == 52):
        yield "mc", str(board.tricks)
    yield "pg", ""


def _hand(hand: Hand | None) -> str:
    return "".join(f"{suit}{hand.holding(suit)}" for suit in SUITS) if hand else ""


def _calls(auction: Auction) -> Iterator[tuple[str, str]]:
    alerts = {alert.index: alert for alert in auction.alerts}
    for index, call in enumerate(auction.calls):
        alert = alerts.get(index)
        yield "mb", _CALLS.get(call, str(call)[:2]) + ("!" if alert and alert.alerted else "")
        if alert and alert.explanation:
            yield "an", alert.explanation
