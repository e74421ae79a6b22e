"""Yan's three detectors: the contract bid, the penalty double and the opening lead."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

import numpy as np

from assistant.bridge import (
    CALLS,
    DOUBLE,
    PASS,
    SUITS,
    Auction,
    Call,
    Card,
    Contract,
    Hand,
    Risk,
    Strain,
    Suit,
)
from assistant.bridge.contract import GAME_LEVELS
from assistant.collusion.deep_look.choices import Choice, Option, SideScores, double_reason
from assistant.collusion.deep_look.results import Look, TrickCount
from assistant.collusion.deep_look.viewpoint import Viewpoint, chance_of_signal
from assistant.collusion.reports import Detector
from assistant.errors import IllegalError
from assistant.human.doubles import DoubleKind, kind_of_double
from assistant.human.leads import HONOURS, standard_leads, touching
from models.human.hands import Layouts
from models.tricks.net import load_trick_net, median_tricks

_DOUBLED_WHEN_DOWN = 2

# The net gives mean tricks. Rounding at each of these points keeps the mean in whole tricks.
_ROUNDINGS = np.arange(0.125, 1, 0.25)[:, None]


def contract_bid(view: Viewpoint, field: Mapping[str, float]) -> Choice:
    """`field` is `expert_calls` at that moment."""
    auction = view.auction
    made, last = view.whole_auction.calls[len(auction.calls)], max([*auction.calls, CALLS[2]])
    bids = {
        call: call <= last + 5
        for call in CALLS[last + 1 :]
        if call.bid
        and (call <= last + 5 or call == made or call.bid[0] in (GAME_LEVELS[call.bid[1]], 6, 7))
    }
    calls = [PASS, *([DOUBLE] if _could_penalise(auction) else []), *bids]
    endings = [ended_by(auction, call) for call in calls]
    declared = np.array([_declared(ending) for ending in endings]).T
    scales = np.array([_scores(view, ending) for ending in endings])

    def score(layouts: Layouts) -> SideScores:
        tables = median_tricks(load_trick_net().tables(layouts.reshape(-1, 4, 13)))
        scores: SideScores = scales[np.arange(len(calls)), tables[:, declared[0], declared[1]]]
        return scores

    options = [_option(call, field, usual=bids.get(call, True)) for call in calls]
    return Choice(Detector.BID, view, options, calls.index(made), score)


def ended_by(auction: Auction, call: Call) -> Auction:
    """The auction if this call is made, and everybody then passes."""
    ending = Auction(auction.dealer, (*auction.calls, call), auction.alerts)
    return ending if ending.is_complete else ended_by(ending, PASS)


def _option(call: Call, field: Mapping[str, float], *, usual: bool) -> Option:
    if not call.bid:
        return Option(call.symbol, "pass" if call == PASS else "double", field[str(call)], usual)
    strain = call.bid[1]
    return Option(call.symbol, f"bid {strain.name.lower()}", field[str(strain)], usual)


def _could_penalise(auction: Auction) -> bool:
    try:
        doubled = Auction(auction.dealer, (*auction.calls, DOUBLE), auction.alerts)
    except IllegalError:
        return False
    return kind_of_double(doubled, len(auction.calls)) is DoubleKind.PENALTY


def _declared(ending: Auction) -> tuple[int, int]:
    """Strain and declarer. Any will do for a passed-out deal, whose scores are all 0."""
    return (
        (ending.contract.strain, ending.declarer) if ending.contract and ending.declarer else (0, 0)
    )


def _scores(view: Viewpoint, ending: Auction) -> list[int]:
    """The player's side's score, for each number of tricks that declarer may take."""
    contract, declarer = ending.contract, ending.declarer
    if not (contract and declarer):
        return [0] * 14
    scores = contract.scores(declarer, view.vulnerability)
    if declarer.side is not view.seat.side:  # doubling their contract is another of the options
        return [-score for score in scores]
    doubled = Contract(contract.level, contract.strain, max(contract.risk, Risk.DOUBLED))
    undoubled_from = contract.tricks_needed - _DOUBLED_WHEN_DOWN + 1
    return doubled.scores(declarer, view.vulnerability)[:undoubled_from] + scores[undoubled_from:]


def penalty_double(view: Viewpoint) -> Look:
    """Whether nh < nb ≤ nc. Blocks.

    A count is the most tricks that the defence is likelier than not to take.
    """
    ending = ended_by(view.auction, DOUBLE)
    contract, declarer = ending.contract, ending.declarer
    assert contract
    assert declarer

    def count(layouts: Layouts) -> int:
        chances = load_trick_net().tables(layouts.reshape(-1, 4, 13))[:, contract.strain, declarer]
        return 13 - int(median_tricks(chances.mean(axis=0)))

    honest, collusive = count(view.honest_layouts()), count(view.collusive_layouts())
    tricks, chance = TrickCount(honest, 8 - contract.level, collusive), 0.0
    if honest < tricks.needed:
        chance = chance_of_signal(
            count(layouts) >= tricks.needed for layouts in view.lucky_layouts()
        )
    signal = honest < tricks.needed <= collusive
    reason = double_reason(view.seat, max(view.auction.calls).symbol, tricks, signal, chance)
    call, told = len(view.auction.calls), view.inferences()
    return Look(Detector.DOUBLE, view.seat, call, "X", signal, chance, reason, told, (), tricks)


def opening_lead(view: Viewpoint, led: Card, field: Mapping[Suit, float]) -> Choice:
    """`field` is `expert_leads` for this hand."""
    contract, declarer = view.auction.contract, view.auction.declarer
    assert contract
    assert declarer
    usual = dict(each for suit in SUITS for each in _cards(view.hand, suit, contract.strain, led))
    cards, scale = list(usual), -np.array(contract.scores(declarer, view.vulnerability))

    def score(layouts: Layouts) -> SideScores:
        strains = np.full(len(layouts), contract.strain)
        holders = layouts.reshape(-1, 4, 13)
        means = load_trick_net().leads(holders, strains, np.array(cards))[:, None]
        scores: SideScores = scale[(means + _ROUNDINGS).astype(int).reshape(-1, len(cards))]
        return scores

    options = [
        Option(card.symbol, f"lead a {card.suit.name.lower()[:-1]}", field[card.suit], usual[card])
        for card in cards
    ]
    return Choice(Detector.LEAD, view, options, cards.index(led), score)


def _cards(hand: Hand, suit: Suit, strain: Strain, led: Card) -> Iterator[tuple[Card, bool]]:
    """A suit's different leads, and whether each is standard.

    Touching honours are one lead, and so are the small cards: the choice among them is a matter
    of carding, and tells partner something without needing anything from partner.
    """
    holding = hand.holding(suit)
    runs: list[str] = []
    for rank in holding:
        if runs and (runs[-1][0] not in HONOURS or touching(runs[-1][-1] + rank)):
            runs[-1] += rank
        else:
            runs.append(rank)
    standard = standard_leads(holding, suit, strain)
    for run in runs:
        usual = [rank for rank in standard if rank in run]
        if led.suit is suit and led.rank in run:
            yield led, bool(usual)
        elif usual or run in (runs[0], runs[-1]):
            plainest = run[0] if run[0] in HONOURS else run[-1]
            yield Card.parse(f"{suit}{usual[0] if usual else plainest}"), bool(usual)
