import datetime

import pytest

from assistant.bridge import Alert, Player
from tests.assistant.formats.samples import (
    DEAL,
    board,
    boards,
    complaint,
    everything,
    names,
    result,
    words,
)

HAND_RECORD = f'[Board "1"]\n[Dealer "N"]\n[Vulnerable "None"]\n[Deal "{DEAL}"]\n'
TABLE = """[North "Nettle"]
[Declarer "N"]
[Contract "4S"]
[Result "11"]
[Auction "N"]
1S Pass 4S Pass
Pass Pass
[Play "E"]
HK HA H4 H2
D2 DA D3 D5
*
"""
GAME = HAND_RECORD + TABLE


def test_columns_become_the_order_of_play():
    assert words(board(GAME).play) == "HK HA H4 H2 DA D3 D5 D2"


@pytest.mark.parametrize(
    "text",
    [
        GAME.replace("\n", "\n\n"),
        GAME.replace("]\n", "] "),
        GAME.replace('"', "”").replace(" ”", " “"),
        GAME.lower().replace("nettle", "Nettle"),
        GAME.replace("4S Pass\nPass Pass", "4S? $1 {a\n\nleap} AP ; all pass"),
        GAME.replace('[Auction "N"]\n', '[Auction "W"]\n- '),
        GAME.replace("D2 DA D3 D5", "DA D3 D5 D2"),
        GAME.replace('"11"', '"EW 2"'),
        GAME.replace('"11"', '"+1"'),
        GAME.replace('[Result "11"]', '[Score "EW -450"]'),
        GAME.replace('"None"', '"Love"').replace('"1"', '"01"'),
        GAME + '[OptimumResultTable "Declarer;Denomination\\2R;Result\\2R"]\nN NT 12\n',
    ],
)
def test_spelling_does_not_change_the_board(text):
    assert board(text) == board(GAME)


def test_boards_need_no_blank_line_between_them():
    assert boards(GAME + GAME) == [board(GAME)] * 2


def test_hashes_inherit():
    events = ['[Event "Cup"]\n[Date "##2024.03.09"]\n', '[Event "#"]\n', '[Event "#"]\n', ""]
    found = boards("\n".join(event + HAND_RECORD for event in events))
    assert [game.event for game in found] == ["Cup", "Cup", "Cup", None]
    assert {game.date for game in found} == {datetime.date(2024, 3, 9)}


def test_the_second_room_inherits_the_deal_but_not_the_names():
    _, second = boards(GAME + "\n" + TABLE.replace('North "Nettle', 'South "Tansy'))
    assert (second.deal, second.number, names(second)) == (DEAL, "1", [None, None, "Tansy", None])


def test_another_board_never_inherits_a_deal():
    _, notice, second = everything(f'{GAME}\n[Board "2"]\n{TABLE}'.encode())
    assert "Some results have no deal" in str(notice)
    assert (second.number, second.deal.known) == ("2", {})


def test_notes_stay_on_their_calls():
    text = GAME.replace("1S Pass 4S", "1S! Pass 4S=1=")
    text = text.replace("[Play", '[Note "1:to \\"play\\""]\n[Play') + '[Note "1:top of a run"]'
    assert board(text).auction.alerts == (Alert(2, 'to "play"'),)


@pytest.mark.parametrize(
    ("name", "player"),
    [("Ann Nettle#20880", Player("Ann Nettle", "20880")), ("Pair #100", Player("Pair #100"))],
)
def test_a_federation_number_is_split_from_its_name(name, player):
    assert board(GAME.replace("Nettle", name)).players[0] == player


def test_an_empty_contract_is_not_a_pass_out():
    empty, passed = (board(f'{HAND_RECORD}[Contract "{c}"][Result ""]') for c in ("", "Pass"))
    assert (empty.score_ns, passed.score_ns) == (None, 0)


def test_an_adjusted_score_is_not_a_result():
    assert result(board(GAME + '[Score "NS 60%"]')) == "4S N None None"


@pytest.mark.parametrize(
    ("old", "new", "warning"),
    [
        ('Dealer "N', 'Dealer "E', "East deals, but the auction starts with North."),
        (
            'Declarer "N',
            'Declarer "S',
            "The auction makes North declarer, but the record says South.",
        ),
        ('"4S"', '"5S"', "The auction ends in 4S, but the record says 5S."),
        (
            '"E"]\nHK HA H4 H2',
            '"S"]\nHA H4 H2 HK',
            "East is on lead, but the play starts with South.",
        ),
        ("HK HA H4 H2", "HA H4 H2 HK", "East is on lead, but the play starts with South."),
        ("*", '*\n[Score "NS 420"]', "The result scores 450 for NS, but the record says 420."),
        ('"N:', '"', "The Deal tag does not say whose hand is first, so North was assumed."),
        (
            "*",
            '*\n\n[South "Tansy"]',
            "The names after this board's auction may be the next board's.",
        ),
    ],
)
def test_a_contradiction_is_kept_but_is_not_evidence(old, new, warning):
    found = board(GAME.replace(old, new))
    assert (found.sound, found.warnings[0]) == (False, warning)


def test_a_lead_from_the_wrong_hand_is_kept_as_written():
    found = board(GAME.replace("HK HA H4 H2\nD2 DA D3 D5", "HA - - -"))
    assert (words(found.play), found.sound) == ("HA", False)


def test_a_score_table_gives_a_board_for_each_table():
    made, passed, adjusted = boards(
        HAND_RECORD
        + '[TotalScoreTable "Rank\\2R;PairId\\2R;Names\\30L"]\n1 7 "Ann Nettle;Bo Sorrel"\n'
        + '[ScoreTable "PairId_NS;Names_EW;Contract\\4L;Declarer;Result;Lead;Score_NS"]\n'
        + '7 "Cy Ember - Di Wick" 4S N 11 HK "450"\n8 - Pass - - - -\n9 - - - - - 60%\n'
    )
    assert names(made) == ["Ann Nettle", "Cy Ember", "Bo Sorrel", "Di Wick"]
    assert (result(made), words(made.play), made.seats_known) == ("4S N 11 450", "HK", False)
    assert (passed.score_ns, adjusted.score_ns) == (0, None)


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("AKJ643", "AKJ6432", "North has 14 cards, not 13."),
        ("Q5.", "A5.", "The ♠A is dealt to both North and East."),
        ("Q5.", "Z5.", "'Z' in 'Z5' is not a card (East)."),
    ],
)
def test_a_bad_deal_is_named_with_its_line(old, new, reason):
    assert complaint(GAME.replace(old, new).encode()) == f"file, line 4, board 1: {reason}"


def test_a_board_inside_a_comment_is_mentioned():
    notice = everything(f"{GAME}\n{{\n{GAME}}}\n")[-1]
    assert "a board in a comment" in str(notice)
