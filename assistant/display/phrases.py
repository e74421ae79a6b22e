"""The wording that every front end shares. Users' text in it is printable, but not escaped."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import groupby

from assistant import evaluation
from assistant.bridge import SUITS, Auction, Board, Card, Contract, Hand, Par, Seat, Vulnerability
from assistant.display.text import count, printable

_VULNERABLE = {
    Vulnerability.NONE: "none vulnerable",
    Vulnerability.NS: "NS vulnerable",
    Vulnerability.EW: "EW vulnerable",
    Vulnerability.ALL: "all vulnerable",
}
# As BBO writes them.
_SUIT_CODE = re.compile("!([SHDCshdc])")
_ROBOT = re.compile(r"~~\w+")


def title(board: Board) -> str:
    """Such as "Board 7, open room", or "Deal" when it has no number."""
    name = f"Board {board.number}" if board.number else "Deal"
    return printable(f"{name}, {board.room.lower()} room" if board.room else name)


def number(board: Board) -> str:
    return printable(board.number or "–")


def conditions(board: Board) -> str:
    """Such as "North deals, none vulnerable", as far as known."""
    dealer = f"{board.dealer.label} deals" if board.dealer else ""
    exposed = vulnerable(board.vulnerability) if board.vulnerability else ""
    return ", ".join(filter(None, [dealer, exposed]))


def vulnerable(vulnerability: Vulnerability) -> str:
    return _VULNERABLE[vulnerability]


def occasion(board: Board) -> str:
    """The event and the date, as far as known."""
    return printable(" · ".join(str(each) for each in (board.event, board.date) if each))


def player(board: Board, seat: Seat) -> str:
    seated = board.players[seat]
    if not seated:
        return ""
    return "Robot" if _ROBOT.fullmatch(seated.name) else printable(seated.name)


def contract(board: Board) -> str:
    """As on a traveller: "4♠ N +1". Empty when unknown."""
    if not board.contract:
        return "Passed out" if board.passed_out else ""
    margin = None if board.tricks is None else board.contract.outcome(board.tricks)
    return " ".join(map(str, filter(None, [board.contract.symbol, board.declarer, margin])))


def outcome(bid: Contract, tricks: int) -> str:
    """Such as "made", "made +1" or "down 2"."""
    margin = tricks - bid.tricks_needed
    return f"down {-margin}" if margin < 0 else f"made +{margin}" if margin else "made"


def result(board: Board) -> str:
    """Such as "4♠ by North, lead ♥K, 11 tricks, NS +450", as far as known."""
    if not board.contract:
        return contract(board)
    parts = [
        board.contract.symbol + (f" by {board.declarer.label}" if board.declarer else ""),
        f"lead {board.play[0].symbol}" if board.play else "",
        "" if board.tricks is None else count(board.tricks, "trick"),
        "" if board.score_ns is None else f"NS {board.score_ns:+}",
    ]
    return ", ".join(filter(None, parts))


def hand(held: Hand) -> str:
    return " ".join(suit.symbol + (held.holding(suit) or "–") for suit in SUITS)


def cards(some: Iterable[Card]) -> str:
    """Such as "♠KQ ♦2"."""
    by_suit = groupby(sorted(some), lambda card: card.suit)
    return " ".join(suit.symbol + "".join(card.rank for card in held) for suit, held in by_suit)


def auction_rows(auction: Auction) -> list[list[str]]:
    """Rounds of calls under West, North, East, South. An alerted call ends in "!"."""
    alerted = {alert.index for alert in auction.alerts if alert.alerted}
    cells = [""] * ((auction.dealer - Seat.WEST) % 4)
    cells += [call.symbol + "!" * (index in alerted) for index, call in enumerate(auction.calls)]
    return [cells[start : start + 4] for start in range(0, len(cells), 4)]


def explanation(words: str) -> str:
    """With "!S" as "♠"."""
    return printable(
        _SUIT_CODE.sub(lambda code: SUITS["SHDC".index(code[1].upper())].symbol, words)
    )


def explanations(auction: Auction) -> list[str]:
    return [
        f"{auction.caller(alert.index)} {auction.calls[alert.index].symbol}: "
        + explanation(alert.explanation)
        for alert in auction.alerts
        if alert.explanation
    ]


def par(found: Par, board: Board) -> str:
    """Such as "NS +1520, 7NT by N or S"."""
    if board.deal.is_ending:
        return "does not apply to an ending"
    contracts = [
        f"{each.contract.symbol}{each.contract.outcome(each.tricks).strip('=')} by "
        + " or ".join(map(str, each.declarers))
        for each in found.contracts
    ]
    text = f"NS {found.score_ns:+}, {'; '.join(contracts)}" if contracts else "passed out"
    return text if board.vulnerability else f"{text} (if none vulnerable)"


def guidance(points: evaluation.DealPoints) -> list[str]:
    """What each side's points suggest; for a hand whose partner is unknown, what partner needs."""
    lines = [
        f"{side}: {both.work} HCP, {both.bamberger} Bamberger, {_with_shape(both)}"
        for side, both in points.partnerships.items()
    ]
    for seat, hand in points.hands.items():
        if seat.side not in points.partnerships:
            whose = f"{seat.label}, " if len(points.hands) > 1 else ""
            lines.append(f"{whose}{hand.work} HCP: {_needs(hand.work_needed)}")
            lines.append(f"{whose}{hand.bamberger} Bamberger: {_needs(hand.bamberger_needed)}")
    return lines


def _with_shape(both: evaluation.PartnershipPoints) -> str:
    if not (fit := both.fit):
        return f"no fit ({both.zone})"
    zone = str(both.zone)
    if both.zone is not fit.zone:
        zone += " in notrump"
    elif fit.zone is not fit.zone_by_points:
        zone += f", missing {count(fit.aces_missing, 'ace')}"
    return f"{fit.points} with shape in {fit.trumps} {fit.suit.name.lower()} ({zone})"


def _needs(needed: evaluation.Targets) -> str:
    return (
        f"partner needs {needed.game} for game, {needed.small_slam} for slam, "
        f"{needed.grand_slam} for a grand"
    )
