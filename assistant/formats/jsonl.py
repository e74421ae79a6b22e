"""The exchange record: one board as one line of JSON, losing nothing. See docs/formats.md."""

from __future__ import annotations

import datetime
import json
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, TypeVar, cast

from assistant.bridge import (
    CALLS,
    DECK,
    SEATS,
    Alert,
    Auction,
    Board,
    Deal,
    Percentages,
    Player,
    Seat,
    Side,
)
from assistant.errors import UnreadableError
from assistant.formats import notation

_T = TypeVar("_T")
_U = TypeVar("_U")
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
        "hands": dict(_hands_of(board.deal)),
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
        "on_lead": _name(board.on_lead),
        "awarded": board.awarded and dict(zip(_SIDES, board.awarded, strict=True)),
        "bare_score": board.bare_score,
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
    return board_of(record_in(line))


def record_in(line: str) -> dict[str, Any]:
    """The exchange record on this line. Raises `UnreadableError` if there is none."""
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        raise UnreadableError("This line is not JSON.") from None
    if not isinstance(record, dict) or "hands" not in record:
        raise UnreadableError("This line is not a board, since it has no 'hands'.")
    return record


def board_of(record: dict[str, Any]) -> Board:
    """The inverse of `record_of`."""
    hands = _texts(record, "hands", _SEATS)
    people = zip(_texts(record, "players", _SEATS), _texts(record, "ids", _SEATS), strict=True)
    dealer = _parsed(record, "dealer", str, Seat.parse)
    outcome = _parsed(record, "contract", str, notation.read_contract)
    north_south, east_west = _texts(record, "conventions", _SIDES)
    is_numeral = type(record.get("board")) in (int, float)
    return Board(
        deal=Deal(tuple(notation.hand_of(hand.split(".")) if hand else None for hand in hands)),
        number=str(_field(record, "board", int)) if is_numeral else _field(record, "board", str),
        dealer=dealer,
        vulnerability=_parsed(record, "vulnerable", str, notation.vulnerability_of),
        players=tuple(None if name is None else Player(name, id_) for name, id_ in people),
        seats_known=_field(record, "seats_known", bool) is not False,
        auction=_auction_of(record, dealer),
        passed_out=bool(outcome and not outcome.contract),
        contract=outcome.contract if outcome else None,
        declarer=_parsed(record, "declarer", str, Seat.parse),
        play=_each(record, "play", notation.CARDS.__getitem__),
        tricks=_parsed(record, "tricks", int, lambda tricks: notation.tricks_of(str(tricks))),
        on_lead=_parsed(record, "on_lead", str, Seat.parse),
        awarded=_parsed(record, "awarded", dict, _percentages),
        bare_score=_parsed(record, "bare_score", int, _score),
        event=_field(record, "event", str),
        date=_parsed(record, "date", str, datetime.date.fromisoformat),
        scoring=_field(record, "scoring", str),
        room=_field(record, "room", str),
        conventions=(north_south, east_west),
        warnings=_each(record, "warnings", _storable),
        sound=_field(record, "sound", bool) is not False,
    )


@lru_cache(maxsize=256)  # a deal is played at several tables
def _hands_of(deal: Deal) -> tuple[tuple[str, str | None], ...]:
    return tuple(zip(_SEATS, map(_name, deal.hands), strict=True))


def _name(value: object) -> str | None:
    return None if value is None else str(value)


def _stated(keys: Iterable[str], values: Iterable[str | None]) -> dict[str, str]:
    return {key: value for key, value in zip(keys, values, strict=True) if value}


def _alert_record(alert: Alert) -> dict[str, object]:
    return {"call": alert.index, "alerted": alert.alerted, "explanation": alert.explanation}


def _field(record: dict[str, Any], name: str, kind: type[_T]) -> _T | None:
    value: Any = record.get(name)
    if kind is int and type(value) is float and value.is_integer():
        value = int(value)  # as pandas writes a column that has gaps
    if value is not None and type(value) is not kind:
        raise UnreadableError(f"The field {name!r} holds the wrong kind of value.")
    if kind is str and value:
        _converted(name, _storable, str(value))
    return cast("_T | None", value)


def _parsed(
    record: dict[str, Any], name: str, kind: type[_T], parse: Callable[[_T], _U]
) -> _U | None:
    value = _field(record, name, kind)
    return None if value is None or value == "" else _converted(name, parse, value)


def _each(record: dict[str, Any], name: str, parse: Callable[[Any], _U]) -> tuple[_U, ...]:
    return _parsed(record, name, list, lambda values: tuple(map(parse, values))) or ()


def _converted(name: str, parse: Callable[[_T], _U], value: _T) -> _U:
    try:
        return parse(value)
    except (KeyError, TypeError, ValueError) as error:
        raise UnreadableError(f"The field {name!r} holds a value that it cannot have.") from error


def _percentages(awarded: dict[str, Any]) -> Percentages:
    north_south, east_west = (awarded[side] for side in _SIDES)
    if not (0 <= north_south <= 100 and 0 <= east_west <= 100):
        raise ValueError
    return float(north_south), float(east_west)


def _score(points: int) -> int | None:
    if abs(points) > notation.HIGHEST_SCORE:
        raise ValueError
    return points or None


def _storable(text: str) -> str:
    """JSON can spell half a surrogate pair, which no database can hold."""
    return str.encode(text).decode()


def _texts(record: dict[str, Any], name: str, keys: tuple[str, ...]) -> list[str | None]:
    texts = _field(record, name, dict) or {}
    if not texts.keys() <= set(keys):
        raise UnreadableError(f"The keys of {name!r} must be among {', '.join(keys)}.")
    return [_field(texts, key, str) for key in keys]


def _auction_of(record: dict[str, Any], dealer: Seat | None) -> Auction | None:
    calls = _each(record, "auction", _CALLS.__getitem__)
    if not calls:
        return None
    if not dealer:
        raise UnreadableError("This record has an auction but no dealer.")
    alerts = []
    for alert in _each(record, "alerts", dict):
        index = _field(alert, "call", int)
        if index is None or not 0 <= index < len(calls):
            raise UnreadableError("An alert is on a call that the auction does not have.")
        explanation = _field(alert, "explanation", str) or ""
        alerts.append(Alert(index, explanation, _field(alert, "alerted", bool) is not False))
    return Auction(dealer, calls, tuple(alerts))
