from contextlib import aclosing

import numpy as np
import pytest

from assistant.advice.card_reasons import purpose_of
from assistant.advice.cards import advise_card
from assistant.advice.review import review_play
from assistant.bridge import Board, Card, Contract, Deal, Seat, Strain
from assistant.human.playing import PlayView
from assistant.human.systems import EXPERTS
from assistant.solver import SolverPool

DEAL = Deal.parse("N:Q84.K72.AQJ3.T52 97.9643.K95.K983 AKJT2.AQ5.T42.A4 653.JT8.876.QJ76")


def after(cards):
    play = tuple(map(Card.parse, cards.split()))
    return Board(deal=DEAL, contract=Contract(4, Strain.SPADES), declarer=Seat.SOUTH, play=play)


async def last(answers):
    async with aclosing(answers):
        return [each async for each in answers][-1]


async def advice(cards, **settings):
    async with SolverPool(1) as solvers:
        return await last(advise_card(after(cards), EXPERTS, solvers, **settings))


@pytest.mark.parametrize(
    ("cards", "card", "purpose"),
    [
        ("", "CQ", "Lead a club: top of a sequence."),
        ("CQ C2 C9", "CA", "Take the trick."),
        ("CQ C2 C9", "C4", "Duck, and keep the high card."),
        ("CQ C2 C9 CA", "SA", "Draw trumps."),
        ("CQ C2 C9 CA", "D2", "Lead towards the ♦AQ."),
        ("CQ C2 C9 CA D2 D6", "DQ", "Finesse against the ♦K."),
        ("CQ C2 C9 CA DT D6", "D3", "Let the ♦T run."),
        ("CQ C2 C9 CA DT D6 D3 DK", "C3", "Return partner's suit."),
        ("CQ C2 C9 CA DT D6 D3 DK CK C4 C6 C5 C3", "S2", "Ruff."),
    ],
)
def test_a_card_is_given_its_purpose(cards, card, purpose):
    assert purpose_of(PlayView(after(cards)), Card.parse(card)) == purpose


async def test_touching_cards_are_one_option_and_so_are_those_that_a_past_trick_has_joined():
    advised = await advice("CQ C2 C9 CA S2 S3 SQ S7 S4 S9", seconds=0)
    [option] = advised.options
    assert option.equals == tuple(map(Card.parse, ["SA", "SK", "SJ", "ST"]))
    assert (advised.reason, advised.final) == ("The cards are all equals.", True)


@pytest.mark.parametrize(
    "cards", ["CQ C2 C9 CA D2 D6 DQ DK", "CQ C2 C9 CA SA S3 S4 S7 SK S5 S8 S9 S2 S6 SQ C3"]
)
async def test_the_trick_net_brings_the_risks_of_a_later_lead_nearer_the_solvers(
    cards, monkeypatch
):
    async def risks(**settings):
        options = (await advice(cards, **settings)).options
        return np.array([each.risk for each in sorted(options, key=lambda each: each.card)])

    glanced = await risks(seconds=0)
    monkeypatch.setattr("assistant.advice.cards._GLANCE_SHARE", 0)
    alone, solved = await risks(seconds=0), await risks(seconds=600, layouts=50)
    assert np.abs(glanced - solved).sum() < np.abs(alone - solved).sum()


async def test_the_solver_bears_out_winning_the_trick_as_cheaply_as_can_be():
    advised = await advice("CQ C2 C9 CA D2 D6 DJ", seconds=600, layouts=20)
    best, *others = advised.options
    assert (advised.seat, best.card, advised.layouts) == (Seat.EAST, Card.parse("DK"), 20)
    assert all(best.tricks.mean > each.tricks.mean and best.risk < each.risk for each in others)


async def test_giving_a_trump_trick_away_is_declarers_error_though_the_card_was_dummys():
    async with SolverPool(1) as solvers:
        review = await last(review_play(after("CQ C2 C9 CA S2 S3 S4"), EXPERTS, solvers))
    slip = review.slips[-1]
    assert (slip.card, slip.player) == (Card.parse("S4"), Seat.SOUTH)
    assert slip.verdict.is_error
    assert slip.verdict.found > 0.6
