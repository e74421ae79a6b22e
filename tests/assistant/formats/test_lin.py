import pytest

from assistant.bridge import Alert, Seat
from tests.assistant.formats.samples import (
    DEAL,
    FOUR_SPADES,
    MD,
    board,
    boards,
    everything,
    names,
    result,
    words,
)

PLAYED = MD + "sv|o|" + FOUR_SPADES + "pc|HK|mc|10|"
A, B = "pn|s1,w1,n1,e1|", "pn|s2,w2,n2,e2|"


@pytest.mark.parametrize(
    ("text", "norths"),
    [
        (f"{A}{PLAYED}\n{B}{PLAYED}", ["n1", "n2"]),
        (f"{A}{PLAYED}{B}{PLAYED}", ["n1", "n2"]),
        (f"{PLAYED}{A}\n{PLAYED}{B}", ["n1", "n2"]),
        (f"{MD}{A}{FOUR_SPADES}\n{MD}{B}{FOUR_SPADES}", ["n1", "n2"]),
        (f"{A}{PLAYED}\n{PLAYED}", ["n1", None]),
        (f"{PLAYED}\n{B}{PLAYED}", [None, "n2"]),
        (f"{PLAYED}\n{B}\n{PLAYED}", [None, "n2"]),
        (f"{A}\nqx|o1|{PLAYED}\nqx|c1|{PLAYED}\nqx|o2|{PLAYED}", ["n1", None, "n1"]),
        (f"{A}\nqx|o1|{PLAYED}{B}\nqx|o2|{PLAYED}", ["n1", "n2"]),
        (f"qx|o1|{A}pg||\nqx|c1|{PLAYED}", [None]),
        (f"pn|a,b,c,d,e,f,g,h|\nqx|c1|{PLAYED}\nvg|Next|\nqx|c1|{PLAYED}", ["g", None]),
        (f"pn|a,b,c,d,e,f,g,h|{PLAYED}", [None]),
        (f"pn|Wick, J,w,n,e|{PLAYED}", [None]),
        (f"{PLAYED}{A}{PLAYED}", [None, None]),
    ],
)
def test_names_never_go_to_a_neighbouring_board(text, norths):
    assert [names(found)[0] for found in boards(text)] == norths


@pytest.mark.parametrize(
    "text",
    [
        PLAYED.replace("|mb|", "|\r\nmb|"),
        PLAYED.replace("|", "|\n"),
        PLAYED[:30] + "\n" + PLAYED[30:],
        PLAYED.removesuffix("|"),
        PLAYED.upper(),
        PLAYED.lower(),
        PLAYED.replace(FOUR_SPADES, "mb|1Sp4Sppp|"),
        PLAYED.replace("mb|4S|", "nt|this | that|mb|4S|"),
        PLAYED.replace("mb|4S|", "nt|two\nlines|mb|4S|"),
        PLAYED.replace("mb|4S|", "mb|3S|ub|1|mb|4S|"),
        PLAYED.replace("sv|o|", "sv|0|zz|3.53|"),
        PLAYED.replace("S79TH36A", "H36AS7910"),
    ],
)
def test_layout_does_not_change_the_board(text):
    assert board(text) == board(PLAYED)


def test_a_void_may_lack_its_letter():
    found = board("md|1SAKQJT98765432,HAKQJT98765432,CAKQJT98765432,|")
    assert str(found.deal[Seat.EAST]) == "..AKQJT98765432."


def test_alerts_and_explanations_stay_on_their_calls():
    found = board(MD + "mb|1S|an|5+ !S|mb|p|mb|2C!|an|game|force|mb|p!|")
    assert found.auction.alerts == (Alert(0, "5+ !S", False), Alert(2, "game|force"), Alert(3))


def test_the_board_title_beats_a_running_index():
    assert board(f"qx|o1|{MD}ah|Board 17|").number == "17"


def test_play_that_stops_without_a_claim_has_no_result():
    found = board(MD + "sv|o|" + FOUR_SPADES + "pc|HK|pc|HA|")
    assert (result(found), found.sound) == ("4S N None None", True)


def test_only_four_passes_are_a_pass_out():
    unplayed, passed = boards(f"{MD}mb|p|\n{MD}mb|pppp|")
    assert (unplayed.score_ns, passed.score_ns) == (None, 0)


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (PLAYED.replace("HK", "HA"), "At trick 1 East plays the ♥A, but does not hold it."),
        (PLAYED.replace("HK|", "HK|pc|S7|"), "At trick 1 South plays the ♠7, which is a revoke."),
        (
            PLAYED.replace("HK|mc|10", "HK|pc|H3|pc|H4|pc|H2|mc|13"),
            "The play gives declarer 0 to 12 tricks, but the record says 13.",
        ),
        (PLAYED.replace("4S", "1H"), "South's 1♥ (call 3) is illegal: it is not higher than 1♠."),
        (PLAYED.replace("4S", "4Z"), "'4Z' is not a call."),
        (PLAYED.replace("md|3", "md|"), "The record names no dealer, so North was assumed."),
        (
            "vg|Cup,1,I,1,1,A,0,B,0|rs|4SS=,|qx|o1|" + PLAYED,
            "The auction makes North declarer, but the record says South.",
        ),
        (
            A + PLAYED.replace("pc|", B + "pc|"),
            "The players' names change in the middle of the board.",
        ),
    ],
)
def test_a_contradiction_is_kept_but_is_not_evidence(text, warning):
    found = board(text)
    assert (found.deal, found.sound, found.warnings[0]) == (DEAL, False, warning)


def test_one_bad_deal_costs_only_its_board():
    bad = PLAYED.replace("S79T", "S79TQ") + "ah|Board 2|"
    first, skipped, last = everything(f"{PLAYED}\n{bad}\n{PLAYED}".encode())
    assert str(skipped) == "file, line 2, board 2: South has 14 cards, not 13."
    assert first == last
    assert words(last.play) == "HK"
