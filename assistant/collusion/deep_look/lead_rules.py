"""The textbook's rules that an opening lead follows or breaks. They play no part in a signal."""

from __future__ import annotations

from collections.abc import Iterator

from assistant.bridge import SUITS, Auction, Board, Card, Contract, Hand, Seat, Suit
from assistant.human.carding import Method, declared, standard_leads

_Rule = tuple[str, bool]
"""Its name, and whether the lead follows it."""

_CASH_ACES_FROM = 5  # the level


def lead_rule(board: Board, carding: str = "") -> str | None:
    """A sentence or two, heeding the pair's declared `carding`. `None` if the lead is unknown."""
    if not (board.contract and board.declarer and board.play):
        return None
    leader, card = board.declarer.lho, board.play[0]
    hand = board.deal[leader]
    if not hand or len(hand) != 13 or card not in hand:
        return None
    shown = _shown_suits(board.auction) if board.auction else None
    rules = [
        *_choice_of_suit(hand, card, board.contract, leader, shown),
        _choice_of_card(hand, card, board.contract, carding),
    ]
    verdicts = [
        f"{verb}: {'; '.join(names)}."
        for verb, kept in (("follows", True), ("breaks", False))
        if (names := [name for name, followed in rules if followed == kept])
    ]
    holding = hand.holding(card.suit)
    return f"{leader.label}'s {card.symbol} from {holding} {' It '.join(verdicts)}"


def _shown_suits(auction: Auction) -> dict[Suit, Seat]:
    """Who first bid each suit. An alerted bid may mean anything, and so may one near slam."""
    alerted = {alert.index for alert in auction.alerts if alert.alerted}
    shown: dict[Suit, Seat] = {}
    for index, call in enumerate(auction.calls):
        if call.bid and (suit := call.bid[1].trumps) and call.bid[0] < 5 and index not in alerted:
            shown.setdefault(suit, auction.caller(index))
    return shown


def _choice_of_suit(
    hand: Hand, card: Card, contract: Contract, leader: Seat, shown: dict[Suit, Seat] | None
) -> Iterator[_Rule]:
    suit, trumps, holding = card.suit, contract.strain.trumps, hand.holding(card.suit)
    bidders = shown or {}
    partners = [s for s in SUITS if bidders.get(s) is leader.partner and s is not trumps]
    if held := [each for each in partners if hand.holding(each)]:
        yield "partner's suit", suit in held
    if suit in held:
        return
    if suit is trumps:
        yield ("a trump", True) if len(holding) > 1 else ("never a singleton trump", False)
    elif not trumps:
        theirs = [each for each, seat in bidders.items() if seat.side is not leader.side]
        lengths = [len(hand.holding(each)) for each in SUITS if each not in theirs]
        if suit in theirs:
            yield "not the opponents' suit against notrump", False
        elif not held:
            yield "the longest suit against notrump", len(holding) == max(lengths)
    elif card.rank == "A" and holding[1:2] not in ("", "K") and contract.level < _CASH_ACES_FROM:
        yield "no unsupported ace against a suit contract", False
    elif shown is not None and suit not in shown:
        yield "an unbid suit", True


def _choice_of_card(hand: Hand, card: Card, contract: Contract, carding: str) -> _Rule:
    holding, strain = hand.holding(card.suit), contract.strain
    standard = standard_leads(holding, card.suit, strain, declared(carding, strain))
    if card.rank in standard:
        return standard[card.rank], True
    if holding[0] == "A" and card.rank != "K" and strain.trumps not in (None, card.suit):
        return "not under an ace against a suit contract", False
    rank, rule = next(iter(standard.items()))
    rule += f", which is the {card.suit.symbol}{rank}"
    for method in () if carding.strip() else Method:
        if card.rank in standard_leads(holding, card.suit, strain, frozenset([method])):
            return f"{rule} (unless the pair plays {method.label}; it has declared none)", False
    return rule, False
