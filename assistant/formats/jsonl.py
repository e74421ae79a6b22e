"""The exchange record: one board as one line of JSON, losing nothing. See docs/formats.md."""

from __future__ import annotations

import datetime
import json
from collections.abc import Iterable
from typing import Any, TypeVar

from assistant.bridge import (
    CALLS,
    DECK,
    SEATS,
    Alert,
    Auction,
    Board,
    Deal,
    Player,
    Seat,
    Side,
    Vulnerability,
)
from assistant.errors import UnreadableError
from assistant.formats import notation

_T = TypeVar("_T")
_SEATS = tuple(map(str, SEATS))
_SIDES = tuple(map(str, Side))
_CALL_NAMES = tuple(map(str, CALLS))
_CARD_NAMES = tuple(map(str, DECK))
_CALLS = dict(zip(_CALL_NAMES, CALLS, strict=True))
_ENCODER = json.JSONEncoder(separators=(",", ":"), check_circular=False)


def encode(board: Board) -> str:
    """One line of ASCII, without its line end."""
    return _ENCODER.encode(record_of(board))


def record_of(board: Board) -> dict[str, Any]:
    """The exchange record, before it is JSON."""
    auction = board.auction
    record: dict[str, object] = {
        "board": board.number,
        "dealer": _name(board.dealer),
        "vulnerable": _name(board.vulnerability),
        "hands": dict(zip(_SEATS, map(_name, board.deal.hands), strict=True)),
        "players": dict(zip(_SEATS, [p and p.name for p in board.players], strict=True)),
        "auction": [_CALL_NAMES[call] for call in auction.calls] if auction else [],
        "contract": "Pass" if board.passed_out else _name(board.contract),
        "declarer": _name(board.declarer),
        "play": [_CARD_NAMES[card] for card in board.play],
        "tricks": board.tricks,
        "score_ns": board.score_ns,
        "warnings": board.warnings,
    }
    extras = {
        "alerts": auction and [_alert_record(alert) for alert in auction.alerts],
        "ids": _stated(_SEATS, [p.federation_id if p else None for p in board.players]),
        "conventions": _stated(_SIDES, board.conventions),
        "event": board.event,
        "date": _name(board.date),
        "scoring": board.scoring,
        "room": board.room,
    }
    record.update({name: value for name, value in extras.items() if value})
    if not board.seats_known:
        record["seats_known"] = False
    if not board.sound:
        record["sound"] = False
    return record


def decode(line: str) -> Board:
    """The board that `encode` wrote. Unknown fields are ignored, and missing ones are unknown.

    Raises one of our errors for a malformed record, deal or auction. The fields are not checked
    against each other: `formats.read` does that for files from elsewhere.
    """
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        raise UnreadableError("This line is not JSON.") from None
    if not isinstance(record, dict) or "hands" not in record:
        raise UnreadableError("This line is not a board, since it has no 'hands'.")
    return board_of(record)


def board_of(record: dict[str, Any]) -> Board:
    """The inverse of `record_of`."""
    try:
        return _board_of(record)
    except (KeyError, TypeError, ValueError) as error:
        raise UnreadableError(
            "A field of this record holds a value that it cannot have."
        ) from error


def _name(value: object) -> str | None:
    return None if value is None else str(value)


def _stated(keys: Iterable[str], values: Iterable[str | None]) -> dict[str, str]:
    return {key: value for key, value in zip(keys, values, strict=True) if value}


def _alert_record(alert: Alert) -> dict[str, object]:
    return {"call": alert.index, "alerted": alert.alerted, "explanation": alert.explanation}


def _field(record: dict[str, Any], name: str, kind: type[_T]) -> _T | None:
    value = record.get(name)
    if value is None:
        return None
    if type(value) is not kind:
        raise UnreadableError(f"The field {name!r} holds the wrong kind of value.")
    if kind is str:
        str(value).encode()  # JSON can spell half a surrogate pair, which no database can hold
    return value


def _texts(record: dict[str, Any], name: str, keys: tuple[str, ...]) -> list[str | None]:
    texts = _field(record, name, dict) or {}
    if not texts.keys() <= set(keys):
        raise UnreadableError(f"The keys of {name!r} must be among {', '.join(keys)}.")
    return [_field(texts, key, str) for key in keys]


def _board_of(record: dict[str, Any]) -> Board:
    hands = _texts(record, "hands", _SEATS)
    people = zip(_texts(record, "players", _SEATS), _texts(record, "ids", _SEATS), strict=True)
    dealer, declarer, vulnerable, contract, date = (
        _field(record, name, str)
        for name in ("dealer", "declarer", "vulnerable", "contract", "date")
    )
    outcome = notation.outcome_of(contract) if contract else None
    tricks = _field(record, "tricks", int)
    north_south, east_west = _texts(record, "conventions", _SIDES)
    number = record.get("board")
    return Board(
        deal=Deal(tuple(notation.hand_of(hand.split(".")) if hand else None for hand in hands)),
        number=str(number) if type(number) is int else _field(record, "board", str),
        dealer=Seat.parse(dealer) if dealer else None,
        vulnerability=Vulnerability(vulnerable) if vulnerable else None,
        players=tuple(None if name is None else Player(name, id_) for name, id_ in people),
        seats_known=_field(record, "seats_known", bool) is not False,
        auction=_auction_of(record, dealer),
        passed_out=bool(outcome and not outcome.contract),
        contract=outcome.contract if outcome else None,
        declarer=Seat.parse(declarer) if declarer else None,
        play=tuple([notation.CARDS[card] for card in _field(record, "play", list) or ()]),
        tricks=None if tricks is None else notation.tricks_of(str(tricks)),
        event=_field(record, "event", str),
        date=datetime.date.fromisoformat(date) if date else None,
        scoring=_field(record, "scoring", str),
        room=_field(record, "room", str),
        conventions=(north_south, east_west),
        warnings=tuple(
            str.encode(text).decode() for text in _field(record, "warnings", list) or ()
        ),
        sound=_field(record, "sound", bool) is not False,
    )


def _auction_of(record: dict[str, Any], dealer: str | None) -> Auction | None:
    calls = tuple([_CALLS[call] for call in _field(record, "auction", list) or ()])
    if not calls:
        return None
    if not dealer:
        raise UnreadableError("This record has an auction but no dealer.")
    alerts = []
    for alert in map(dict, _field(record, "alerts", list) or ()):
        index = _field(alert, "call", int)
        if index is None or not 0 <= index < len(calls):
            raise UnreadableError("An alert is on a call that the auction does not have.")
        explanation = _field(alert, "explanation", str) or ""
        alerts.append(Alert(index, explanation, _field(alert, "alerted", bool) is not False))
    return Auction(Seat.parse(dealer), calls, tuple(alerts))
