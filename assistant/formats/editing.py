"""A board as text to edit, and the board that the edited text means."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from assistant.bridge import SUITS, Alert, Auction, Board, Hand, replay
from assistant.errors import IllegalError


def typed_text(board: Board) -> str:
    """As a person would type it. It has no names or explanations, and of the play only the lead."""
    lines = [
        f"Board {board.number}" if (board.number or "").isdecimal() else "",
        f"Dealer: {board.dealer.label}" if board.dealer else "",
        f"Vul: {board.vulnerability}" if board.vulnerability else "",
        *(f"{seat.label + ':':7}{_hand(hand)}" for seat, hand in board.deal.known.items()),
        f"Auction: {_calls(board.auction)}" if board.auction and board.auction.calls else "",
        _contract(board),
        f"Lead: {board.play[0]}" if board.play else "",
    ]
    return "".join(f"{line}\n" for line in lines if line)


def revised(original: Board, edited: Board) -> Board:
    """`edited`, with all of `original` that `typed_text` left out and that still fits."""
    edited = replace(
        edited,
        number=edited.number or original.number,
        players=edited.players if any(edited.players) else original.players,
        seats_known=original.seats_known,
        auction=_explained(edited.auction, original.auction),
        event=edited.event or original.event,
        date=edited.date or original.date,
        scoring=edited.scoring or original.scoring,
        room=edited.room or original.room,
        conventions=original.conventions,
        passed_over=original.passed_over,
    )
    if (edited.contract, edited.tricks) == (original.contract, original.tricks):
        edited = replace(edited, awarded=original.awarded, bare_score=original.bare_score)
    if edited.deal == original.deal and edited.declarer is original.declarer:
        edited = replace(edited, on_lead=edited.on_lead or original.on_lead)
    if edited.contract and edited.declarer and edited.play == original.play[:1]:
        with suppress(IllegalError):
            replay(edited.deal, edited.contract.strain, edited.declarer.lho, original.play)
            return replace(edited, play=original.play)
    return edited


def _hand(hand: Hand) -> str:
    return " ".join(hand.holding(suit) or "-" for suit in SUITS)


def _calls(auction: Auction) -> str:
    alerted = auction.alerted
    return " ".join(f"{call}{'!' * (n in alerted)}" for n, call in enumerate(auction.calls))


def _explained(auction: Auction | None, original: Auction | None) -> Auction | None:
    """An explanation holds for as long as the calls up to it are the same."""
    if not (auction and original):
        return auction
    alerts = {alert.index: alert for alert in auction.alerts}
    for alert in original.alerts:
        same = auction.calls[: alert.index + 1] == original.calls[: alert.index + 1]
        now = alerts.get(alert.index, Alert(alert.index, alerted=False))
        if same and not now.explanation:
            alerts[alert.index] = replace(alert, alerted=now.alerted)
    return replace(auction, alerts=tuple(alerts[index] for index in sorted(alerts)))


def _contract(board: Board) -> str:
    if not board.contract:
        return ""
    declarer = f" by {board.declarer.label}" if board.declarer else ""
    outcome = "" if board.tricks is None else f" {board.contract.outcome(board.tricks)}"
    return f"Contract: {board.contract}{declarer}{outcome}"
