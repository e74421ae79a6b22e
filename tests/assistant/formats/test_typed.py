import re

import pytest

from assistant.bridge import Alert, Deal, Seat
from assistant.errors import AmbiguousError, IllegalError, UnreadableError
from assistant.formats import Skipped, read_auction, read_contract, read_hand
from tests.assistant.formats.samples import (
    DEAL,
    EAST,
    NORTH,
    SOUTH,
    WEST,
    board,
    boards,
    complaint,
    everything,
    words,
)

NEWSPAPER = """\
Board 7       North
Dealer: N     ♠ A K J 6 4 3
Vul: N-S      ♥ 9 2
              ♦ 7 5
              ♣ K Q 3
West                       East
♠ 8 2            N         ♠ Q 5
♥ 10 8 5 4     W   E       ♥ K Q J 7
♦ J 8 6 3        S         ♦ K 10 9 2
♣ 9 7 5                    ♣ 10 8 4
              South
              ♠ 10 9 7
              ♥ A 6 3
              ♦ A Q 4
              ♣ A J 6 2

West  North  East  South
      1♠     Pass  2♣
Pass  4♠     All Pass
Opening lead: ♥K
"""
UNLABELLED = re.sub("North|South|East|West", lambda seat: " " * len(seat[0]), NEWSPAPER)
LETTERS = str.maketrans("♠♥♦♣", "SHDC")


@pytest.mark.parametrize(
    "text",
    [
        "akj643 92 75 kq3",
        "AKJ643-92-75-KQ3",
        "AKJ643 . 92 . 75 . KQ3",
        "A K J 6 4 3, 9 2, 7 5, K Q 3",
        "S: AKJ643, H: 92, D: 75, C: KQ3",
        "C KQ3 D 75 H 92 S AKJ643",
        "sAKJ643h92d75cKQ3",
        "S-AKJ643 H-92 D-75 C-KQ3",
        "Me: AKJ643.92.75.KQ3",
        "Spades: AKJ643 Hearts: 92 Diamonds: 75 Clubs: KQ3",
        ":spades: AKJ643 :hearts: 92 :diamonds: 75 :clubs: KQ3",
        "♤A-K-J-6-4-3 ♡9-2 ♢7-5 ♧K-Q-3",
        "AS KS JS 6S 4S 3S 9H 2H 7D 5D KC QC 3C",
        "AKJ643\n92\n75\nKQ3",
        "S AKJ643\nH 92\nD 75\nC KQ3",
        "`AKJ643.92.75.KQ3`",
        "S AHB643 H 92 D 75 C HV3",
        "1RV643.92.75.RD3",
        "EKB643.92.75.KD3",
        "EKKn643.92.75.KD3",
    ],
)
def test_a_hand_is_read_however_it_is_typed(text):
    typed = read_hand(text)
    assert (str(typed.hand), typed.spots_assumed) == (NORTH, False)
    assert str(board(text).deal) == f"N:- - {NORTH} -"


@pytest.mark.parametrize(
    "text",
    [
        "AKJ643.9852..753",
        "AKJ643 9852 — 753",
        "♠AKJ643 ♥9852 ♦ ♣753",
        "♠AKJ643 ♥9852 ♦void ♣753",
        "S AKJ643 H 9852 C 753",
    ],
)
def test_a_void_is_a_dash_or_nothing(text):
    assert str(read_hand(text).hand) == "AKJ643.9852..753"


def test_x_is_the_lowest_card_that_no_other_hand_shows():
    found = board("N: AKJxxx xx xx KQx\nS: T32 Axx AQx AJxx")
    assert str(found.deal[Seat.NORTH]) == "AKJ654.32.32.KQ2"
    assert not found.sound
    assert read_hand("AKJxxx xx xx KQx").spots_assumed


@pytest.mark.parametrize(
    ("text", "error", "message"),
    [
        (
            "AV432.V2.A32.432",
            AmbiguousError,
            "AJ432.J2.A32.432 in French or AQ432.Q2.A32.432 in Du",
        ),
        ("AKJ643.92.75.KQ32", IllegalError, "This hand has 14 cards, not 13."),
        ("AKJ644.92.75.KQ3", IllegalError, "The ♠4 appears twice in one hand."),
        ("AKJ643.92.75.KZ3", UnreadableError, "'Z' in 'KZ3' is not a card."),
        ("hello", UnreadableError, "'hello' is not a hand"),
        (f"{NORTH} {SOUTH}", UnreadableError, "This is 2 hands, and one is needed."),
    ],
)
def test_a_bad_hand_is_explained(text, error, message):
    with pytest.raises(error, match=re.escape(message)):
        read_hand(text)


def test_three_suits_are_not_guessed_into_four():
    assert "with a dash for a void" in complaint("AKJ643 9852 753")


@pytest.mark.parametrize(
    "text",
    [
        f"W:{WEST} {NORTH} {EAST} {SOUTH}",
        f"South: {SOUTH}\nNorth: {NORTH}\nWest: {WEST}",
        f"n {NORTH} e {EAST} s {SOUTH} w {WEST}",
        f"N {NORTH}\nE {EAST}\nS {SOUTH}".replace(".", " "),
        f"      {NORTH}\n{WEST}    {EAST}\n      {SOUTH}",
    ],
)
def test_labels_or_the_compass_seat_the_hands(text):
    found = board(text)
    assert (found.deal, found.warnings) == (DEAL, ())


@pytest.mark.parametrize(
    "text", [NEWSPAPER, UNLABELLED, NEWSPAPER.translate(LETTERS), UNLABELLED.translate(LETTERS)]
)
def test_a_diagram_is_read_with_its_captions(text):
    found = board(text)
    assert (found.deal, found.sound) == (DEAL, True)
    captions = [found.number, found.dealer, found.vulnerability, *found.auction.calls, *found.play]
    assert words(captions) == "7 N NS 1S Pass 2C Pass 4S Pass Pass Pass HK"


def test_column_heads_give_the_dealer():
    assert board(NEWSPAPER.replace("Dealer: N", " " * 9)).dealer is Seat.NORTH


def test_unlabelled_hands_that_share_no_card_are_one_deal():
    found = board(f"{NORTH}\n{SOUTH}")
    assert found.deal == Deal.parse(f"N:{NORTH} - {SOUTH} -")
    assert found.warnings == ("The hands have no seats, and were taken as North, South.",)


def test_a_slip_in_four_unlabelled_hands_is_refused():
    text = "\n".join([NORTH, EAST, SOUTH, WEST.replace("82", "A2")])
    assert complaint(text) == "Your text, line 1: The ♠A is dealt to both North and West."


def test_a_long_list_of_deals_is_read_to_its_end():
    *found, skipped = everything(f"{DEAL}\n" * 1000 + str(DEAL).replace("Q5", "Q"))
    assert [b.deal for b in found] == [DEAL] * 1000
    assert isinstance(skipped, Skipped)
    assert skipped.place.line == 1001


def test_each_board_of_a_text_keeps_its_own_captions():
    found = boards(f"Board 1, dealer E\n{DEAL}\n\nBoard 2 S/All\n{DEAL} 4Sx N =")
    assert [words([b.number, b.dealer, b.score_ns]) for b in found] == ["1 E None", "2 S 790"]


@pytest.mark.parametrize(
    ("text", "calls"),
    [
        ("1NT-P-3N-AP", "1NT Pass 3NT Pass Pass Pass"),
        ("1S 2H 4S all pass", "1S 2H 4S Pass Pass Pass"),
        ("p, 1 no trump, double, redouble", "Pass 1NT X XX"),
        ("1♠ (2♥) 2♠ - 4♠", "1S 2H 2S Pass 4S"),
        ("1Sp2Sppp", "1S Pass 2S Pass Pass Pass"),
        ("1SA passe 3SA", "1NT Pass 3NT"),
    ],
)
def test_an_auction_is_read_as_people_write_it(text, calls):
    assert words(read_auction(text, Seat.NORTH).calls) == calls


def test_explanations_stay_on_their_calls():
    auction = read_auction("2C! (strong) P 6S Dble/Lightner", Seat.NORTH)
    assert auction.alerts == (Alert(0, "strong"), Alert(3, "Lightner", alerted=False))


@pytest.mark.parametrize("text", ["1NT-3NT", "1NT:3NT"])
def test_bids_that_could_be_one_sides_name_both_readings(text):
    with pytest.raises(AmbiguousError, match=r"'1NT Pass 3NT'.*'1NT 3NT'"):
        read_auction(text, Seat.NORTH)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("4Sx N =", "4SX N 10"),
        ("3NN+1", "3NT N 10"),
        ("3N", "3NT None None"),
        ("6♥xx by West −2", "6HXX W 10"),
        ("Pass", "None None None"),
    ],
)
def test_a_contract_is_read_with_whatever_follows_it(text, expected):
    outcome = read_contract(text)
    assert words([outcome.contract, outcome.declarer, outcome.tricks]) == expected
