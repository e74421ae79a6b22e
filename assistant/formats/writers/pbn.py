"""Boards in the export format of PBN 2.1."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from assistant.bridge import SEATS, Auction, Board, Player, Seat
from assistant.formats.columns import by_seat
from assistant.formats.notation import NAME_AND_ID
from assistant.formats.readers.pbn.sections import BARE_ALERT
from assistant.formats.writers.text import adjustment_of, doubt_of, one_line


def write(boards: Iterable[Board]) -> Iterator[str]:
    yield "% PBN 2.1\n% EXPORT\n%Content-type: text/x-pbn; charset=UTF-8\n"
    for board in boards:
        yield "".join(f"{line}\n" for line in _game(board)) + "\n"


def _game(board: Board) -> Iterator[str]:
    # The fifteen tags that the standard requires, in its order.
    required = {
        "Event": board.event,
        "Site": None,
        "Date": board.date.isoformat().replace("-", ".") if board.date else "????.??.??",
        "Board": board.number,
        **{seat.label: _name(board.players[seat]) for seat in (Seat.WEST, *SEATS[:3])},
        "Dealer": board.dealer,
        "Vulnerable": board.vulnerability,
        "Deal": _deal(board),
        "Scoring": board.scoring,
        "Declarer": "" if board.passed_out else board.declarer,
        "Contract": "Pass" if board.passed_out else board.contract,
        "Result": "" if board.passed_out else board.tricks,
    }
    yield from (_tag(name, "?" if value is None else value) for name, value in required.items())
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
    yield from (_tag(name, value) for name, value in optional.items() if value)
    if board.auction:
        yield from _auction(board.auction)
    yield from _play(board)


def _tag(name: str, value: object) -> str:
    text = one_line(str(value)).replace("\\", "\\\\").replace('"', '\\"')
    padding = " " if text.startswith("#") else ""  # or it would inherit another game's value
    return f'[{name} "{padding}{text}"]'


def _name(player: Player | None) -> str | None:
    if not player:
        return None
    if player.federation_id and NAME_AND_ID.fullmatch(
        full := f"{player.name}#{player.federation_id}"
    ):
        return full
    return player.name + (" " if NAME_AND_ID.fullmatch(player.name) else "")


def _deal(board: Board) -> str:
    first = board.dealer or Seat.NORTH
    return f"{first}:" + " ".join(str(board.deal[first.after(turn)] or "-") for turn in range(4))


def _auction(auction: Auction) -> Iterator[str]:
    yield _tag("Auction", auction.dealer)
    marks = {alert.index: f" ={number}=" for number, alert in enumerate(auction.alerts, 1)}
    calls = [f"{call}{marks.get(index, '')}" for index, call in enumerate(auction.calls)]
    yield from (" ".join(calls[start : start + 4]) for start in range(0, len(calls), 4))
    if not auction.is_complete:
        yield "*"
    for number, alert in enumerate(auction.alerts, 1):
        yield _tag("Note", f"{number}:{alert.explanation or BARE_ALERT}")


def _play(board: Board) -> Iterator[str]:
    if not ((board.play or board.on_lead) and (leader := board.leader)):
        return
    if not board.contract:
        if board.on_lead:
            yield from (_tag("Play", leader), "*")
        return
    yield _tag("Play", leader)
    for trick in by_seat(board.play, leader, board.contract.strain):
        yield " ".join(str(trick.get(leader.after(column), "-")) for column in range(4))
    if len(board.play) < 52:
        yield "*"
