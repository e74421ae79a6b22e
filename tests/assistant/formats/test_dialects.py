"""Looser ways in which other programs write ids, deals, endings and play."""

import re
import string
from urllib.parse import quote

import pytest

from assistant.bridge import DECK, SEATS, Player, Seat, Vulnerability
from assistant.formats import Notice, write
from assistant.formats.converting import converted
from tests.assistant.formats.samples import (
    CASES,
    DEAL,
    MD,
    board,
    boards,
    complaint,
    everything,
    names,
    result,
    words,
)

GAME = (CASES / "repeated-auction-tag.pbn").read_text()
ONLINE = (CASES / "usebio-lin-data.xml").read_text()
HANDS = [str(hand) for hand in DEAL.hands]


@pytest.mark.parametrize("name", ["Ed Coal#", "Ed Coal#0", "Ed Coal#99999"])
def test_a_blank_or_shared_id_is_nobodys(name):
    assert board(GAME.replace("Nettle", name)).players[0] == Player("Ed Coal")
    assert board(f"pn|s,w,{name},e|{MD}").players[0] == Player("Ed Coal")


def test_an_individual_has_four_seated_players_with_ids():
    _, second = boards(CASES / "individual-score-table.pbn")
    assert (names(second), second.seats_known) == (["Tansy", "Flint", "Yarrow", "Coal"], True)
    assert [player.federation_id for player in second.players] == ["1005", "1007", "1006", "1008"]


def test_a_ranking_after_the_boards_names_its_own_session():
    text = (CASES / "individual-score-table.pbn").read_text()
    head, ranking, results = re.split(r"(?=\[\w*ScoreTable)", text)
    session = f'{head}{results}\n[Event "Lantern Individual"]\n{ranking}\n'
    next_week = session.replace("03.17", "03.24").replace("Nettle", "Reed")
    norths = [names(each)[0] for each in boards(session + next_week)]
    assert norths == ["Nettle", "Tansy", "Reed", "Tansy"]


def test_the_extractors_ranking_gives_ids():
    text = (CASES / "bbo-extractor.csv").read_text().replace("1,,,,0", "1,1001,1002,,0")
    assert [p.federation_id for p in boards(text)[0].players] == ["1001", None, "1002", None]


def test_usebio_reads_its_lin_data():
    found = board(ONLINE)
    assert (found.deal, result(found), len(found.play)) == (DEAL, "4S N 11 450", 52)
    assert (names(found), found.seats_known) == (["nettle", "ember", "sorrel", "wick"], True)


@pytest.mark.parametrize("wrap", [quote, "https://bbo.example/handviewer.html?lin={}".format])
def test_lin_data_may_be_encoded_again_or_be_a_link(wrap):
    assert board(re.sub("(?<=<LIN_DATA>)[^<]*", lambda lin: wrap(lin[0]), ONLINE)) == board(ONLINE)


def test_lin_data_takes_the_ids_of_listed_namesakes_and_is_checked_against_its_line():
    listed = "Sorrel</PLAYER_NAME><NATIONAL_ID_NUMBER>1002</NATIONAL_ID_NUMBER>"
    assert board(ONLINE.replace("A B</PLAYER_NAME>", listed)).players[2] == Player("Sorrel", "1002")
    assert not board(ONLINE.replace("<TRICKS>11", "<TRICKS>10")).sound
    assert not board(ONLINE.replace("A B", "wick")).sound


def test_a_line_without_lin_data_takes_the_deal_of_another():
    line = "<TRAVELLER_LINE><SCORE>PASS</SCORE></TRAVELLER_LINE></BOARD>"
    second = boards(ONLINE.replace("</BOARD>", line))[1]
    assert (second.deal, second.passed_out) == (DEAL, True)


def test_loose_lin():
    found = board(CASES / "loose-lin.lin")
    assert (found.deal, words(found.play), found.sound) == (DEAL, "HK HA H4 H2 DA D3 D5 D2", True)


def test_a_ben_link():
    found = board(CASES / "ben-link.txt")
    assert (found.dealer, found.vulnerability) == (Seat.WEST, Vulnerability.EW)
    assert (str(found.contract), found.declarer, found.number) == ("3NT", Seat.WEST, "6")


def test_a_ben_links_parameters_come_in_any_order():
    link = (CASES / "ben-link.txt").read_text()
    assert board(link.replace("&board_no=6", "").replace("?", "?board_no=6&")) == board(link)


@pytest.mark.parametrize(
    ("old", "new"),
    [("/", "/"), ("/", " / "), ("  ", "\n"), ("s:", ":"), (r"(?<=[CHSD])\w+s:", ":")],
)
def test_slashes_between_cards_and_suits_in_any_order(old, new):
    text = re.sub(old, new, (CASES / "slashes-between-cards.txt").read_text())
    assert str(everything(text)[0].deal) == "N:KJ8.J952.83.KJ76 - T32.Q874.A75.AT4 -"


def test_none_is_a_void():
    found = board("North: Clubs: none Hearts: QJ952 Spades: AKJ8 Diamonds: T983")
    assert str(found.deal) == "N:AKJ8.QJ952.T983. - - -"


@pytest.mark.parametrize("mark", ["!", "!!", "?!", " $1", " !"])
def test_praise_for_a_call_is_no_alert(mark):
    assert board(GAME.replace("2C", f"2C{mark}").replace("HK", f"HK{mark}")) == board(GAME)


ENDING = '[Deal "N:AK.2.. 32.A.. .43.A. ..32.A"]\n[Declarer "N"]\n[Contract "4S"]\n[Play "S"]\n'


@pytest.mark.parametrize("format", ["pbn", "csv", "jsonl"])
@pytest.mark.parametrize("rows", ["DA D2 H2 S2\n*", "- - - -\nDA D2 H2 S2\n*", "*"])
def test_any_hand_may_lead_in_an_ending(format, rows):
    found = board(ENDING + rows)
    assert (found.leader, found.sound, found.warnings) == (Seat.SOUTH, True, ())
    assert words(found.play) == ("DA D2 H2 S2" if "DA" in rows else "")
    assert board("".join(write([found], format))) == found


def dge():
    return "".join("\x06{}\x03{}\x04{}\x05{}".format(*hand.split(".")) for hand in HANDS)


def bhg(first):
    cards = (card for turn in range(4) for card in DEAL[first.after(turn)])
    return "".join(string.ascii_letters.swapcase()[card] for card in cards)


def row(number, conditions):
    return ",".join(f'"{cell}"' for cell in [*".".join(HANDS).split("."), number, conditions])


BRI = "".join(f"{card + 1:02}" for seat in SEATS[:3] for card in DEAL[seat])
BIGDEAL = {
    "csv": f"{row(1, 'N/-')}\n{row(2, 'E/NS')}\n",
    "csv from a spreadsheet": f"{row(1, 'N/-')}\n{row(2, 'E/NS')}".replace('"', "").replace(
        ",", ";"
    ),
    "dge": (dge() + "\0" * 60) * 2,
    "ber": "".join(str(DEAL.holder(card) + 1) for card in DECK) * 2,
    "bhg": f"\n{bhg(Seat.NORTH)}\n{bhg(Seat.EAST)}\n",
    "blind dup": f"{BRI}{' ' * 68}YN1  0 02 {BRI}{dge()}YN1  0 02 ",
    "bri": (BRI + " " * 32 + "\0" * 18) * 2,
}


@pytest.mark.parametrize("kind", BIGDEAL)
def test_bigdeals_files(kind):
    found = boards(BIGDEAL[kind].encode())
    assert [(b.number, b.deal, str(b.dealer), str(b.vulnerability)) for b in found] == [
        ("1", DEAL, "N", "None"),
        ("2", DEAL, "E", "NS"),
    ]


def said(text, format):
    return [each.reason for each in converted(everything(text), format) if isinstance(each, Notice)]


@pytest.mark.parametrize(
    "text",
    [
        GAME.replace("[Play", "{Wick is asleep}\n[Play"),
        GAME.replace("2S Pass 4S Pass", "2S Pass 4S Pass ; Wick is asleep"),
        f"{MD}nt|Wick is asleep|",
        f"B 1\nH {str(DEAL).replace(' ', ':')}\n{{Wick is asleep}}",
    ],
)
def test_commentary_is_never_kept_and_converting_says_so(text):
    assert "asleep" not in repr(board(text))
    assert said(text, "jsonl") == ["This leaves out commentary (1 board). Keep the original."]


def test_converting_names_only_what_these_boards_lose():
    assert said(GAME, "pbn") == []
    assert said(GAME, "lin") == [
        "This leaves out the event (1 board); the date (1 board). Keep the original."
    ]


def test_endless_lin_without_tags_is_refused():
    assert "20,000 lines without a tag" in complaint(b"vg|x|\n" + b"x\n" * 20_001)
