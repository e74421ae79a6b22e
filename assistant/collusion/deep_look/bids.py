"""The contract bid, beside the other calls that might have ended the auction."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from assistant.bridge import CALLS, DOUBLE, PASS, Auction, Call, Contract, Risk
from assistant.bridge.contract import GAME_LEVELS
from assistant.collusion.deep_look.choices import Choice, Option, Scores
from assistant.collusion.deep_look.viewpoint import Viewpoint
from assistant.collusion.reports import Detector
from assistant.errors import IllegalError
from assistant.human.doubles import DoubleKind, kind_of_double
from models.hidden_hands import Layouts
from models.tricks.distribution import median_tricks
from models.tricks.net import load_trick_net

_DOUBLED_WHEN_DOWN = 2


def contract_bid(view: Viewpoint, field: Mapping[str, float]) -> Choice:
    """`field` is `Screen.field_calls` at that moment."""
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

    def score(layouts: Layouts) -> Scores:
        tables = median_tricks(load_trick_net().tables(layouts.reshape(-1, 4, 13)))
        scores: Scores = scales[np.arange(len(calls)), tables[:, declared[0], declared[1]]]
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
    ours = declarer.side is view.seat.side
    doubled = Contract(contract.level, contract.strain, max(contract.risk, Risk.DOUBLED))
    scores = []
    for taken in range(14):
        # Only our own contracts: doubling theirs is another of the options.
        punished = ours and contract.tricks_needed - taken >= _DOUBLED_WHEN_DOWN
        played = doubled if punished else contract
        scores.append(played.score(taken, vulnerable=view.is_vulnerable(declarer)))
    return scores if ours else [-score for score in scores]
