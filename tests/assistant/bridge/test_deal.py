import pickle

import pytest

from assistant.bridge import DECK, Card, Deal, Hand, Seat, Suit, Vulnerability
from assistant.errors import IllegalError, UnreadableError

DEAL = "N:AKJ643.92.75.KQ3 Q5.KQJ7.KT92.T84 T97.A63.AQ4.AJ62 82.T854.J863.975"


def test_a_deal_reads_back_what_it_writes():
    deal = Deal.parse(DEAL)
    assert str(deal) == DEAL
    assert pickle.loads(pickle.dumps(deal)) == deal
    assert deal[Seat.NORTH].shape == (6, 2, 2, 3)
    assert deal[Seat.EAST].holding(Suit.HEARTS) == "KQJ7"
    assert deal.holder(Card.parse("h10")) is Seat.WEST


def test_three_hands_imply_the_fourth():
    assert Deal.parse("E:Q5.KQJ7.KT92.T84 T97.A63.AQ4.AJ62 82.T854.J863.975 -") == Deal.parse(DEAL)


@pytest.mark.parametrize(
    ("deal", "message"),
    [
        (DEAL.replace("AKJ643", "AKJ6432"), "North has 14 cards, not 13."),
        (DEAL.replace("Q5.", "Q."), "East has 12 cards, not 13."),
        (DEAL.replace("Q5.", "A5."), "The ♠A is dealt to both North and East."),
        (DEAL.replace("Q5.", "QQ."), "The ♠Q appears twice in one hand."),
        ("N:A2... K... 43... 65...", "East has 1 card, not 2."),
    ],
)
def test_an_impossible_deal_says_whose_hand_is_wrong(deal, message):
    with pytest.raises(IllegalError) as raised:
        Deal.parse(deal)
    assert str(raised.value) == message


def test_an_unknown_rank_is_unreadable():
    with pytest.raises(UnreadableError, match="'SZ' is not a card"):
        Hand.parse("AZ...")


def test_north_and_the_spade_ace_are_true():
    assert all([Seat.NORTH, Suit.SPADES, DECK[0]])


def test_dealer_and_vulnerability_follow_law_2():
    assert "".join(str(Seat.dealer_of(n)) for n in range(1, 7)) == "NESWNE"
    assert " ".join(str(Vulnerability.of_board(n)) for n in range(1, 18)) == (
        "None NS EW All NS EW All None EW All None NS All None NS EW None"
    )
