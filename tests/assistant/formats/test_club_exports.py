"""What directors save each week: BBO Extractor's CSV, BBO's pages and USEBIO."""

import datetime
from urllib.parse import quote

import pytest

from assistant.bridge import SUITS, Board, Deal, Player
from assistant.formats import Upload
from tests.assistant.formats.samples import (
    CASES,
    DEAL,
    FOUR_SPADES,
    MD,
    board,
    boards,
    complaint,
    everything,
    names,
    result,
    words,
)

CSV = (CASES / "bbo-extractor.csv").read_text()
HAND_RECORD = f'[Board "1"]\n[Deal "{DEAL}"]\n'.encode()


def test_extractor_columns_are_found_by_their_headers():
    swapped = CSV.replace("North,South", "South,North").replace("nettle,sorrel", "sorrel,nettle")
    found = boards(swapped.replace("nsMpts,ewMpts", "nsXimps,ewXimps"))[0]
    assert (names(found), found.sound) == (["nettle", "ember", "sorrel", "wick"], True)
    assert (found.event, len(found.play)) == ("Lantern Club Pairs", 52)


@pytest.mark.parametrize("delimiter", ";\t")
def test_a_spreadsheet_may_change_the_delimiter(delimiter):
    assert boards(CSV.replace(",", delimiter)) == boards(CSV)


def test_an_alias_gives_way_to_the_name_in_the_play_data():
    text = CSV.replace("1,nettle,", "1,Ann N,").replace("1,rook,", "1,Ann N,")
    assert [names(found)[0] for found in boards(text)] == ["nettle", "nettle", "moss"]


@pytest.mark.parametrize(
    ("old", "new"),
    [("1,nettle,sorrel", "1,sorrel,nettle"), (",KH,", ",QH,"), ("4SN+1", "4SS+1"), ("N,11", "N,9")],
)
def test_a_row_that_contradicts_its_play_data_is_not_evidence(old, new):
    assert not boards(CSV.replace(old, new))[0].sound


def test_an_open_quote_costs_only_its_row():
    found = everything(CSV.replace("1,rook", '1,"rook').encode())
    assert [names(b)[0] for b in found if isinstance(b, Board)] == ["nettle", "moss"]
    assert "file, line 11: This row has a stray quotation mark" in str(found[1])


def page(outcome, earned=""):
    lin = quote(f"pn|sorrel,o'wick,nettle,ember|{MD}sv|o|{FOUR_SPADES}mc|11|", safe="'")
    lin = lin.replace("'", "\\'")
    return f"""<html><table><tr><th>2024-03-09</th></tr>
        <tr><td class="tourneyName"><a>Lantern Pairs</a></td></tr>
        <tr><td class="north">nettle</td><td class="result">{outcome}</td>
        <td class="score">450</td><td class="negscore">{earned}</td>
        <td><a href="handviewer.html?myhand=M-1" onclick="hv_popuplin('{lin}');">Movie</a>"""


def test_a_saved_page_gives_its_rows_with_the_event_and_date():
    found = board(page("4<span>&spades;</span>N+1"))
    assert (result(found), names(found)[3], found.sound) == ("4S N 11 450", "o'wick", True)
    assert (found.event, found.date) == ("Lantern Pairs", datetime.date(2024, 3, 9))


def test_an_average_on_a_page_is_not_a_result():
    assert result(board(page("A+-"))) == "4S N None None"


@pytest.mark.parametrize(("earned", "scoring"), [("-4.28", "IMP"), ("62.50%", "MP"), ("", None)])
def test_a_page_shows_its_scoring_by_what_a_result_earned(earned, scoring):
    assert board(page("4SN+1", earned)).scoring == scoring


def pair(direction, *players):
    listed = "".join(
        f"<PLAYER><PLAYER_NAME>{name}</PLAYER_NAME>"
        f"<NATIONAL_ID_NUMBER>{number}</NATIONAL_ID_NUMBER></PLAYER>"
        for name, number in players
    )
    return f"<PAIR><PAIR_NUMBER>1</PAIR_NUMBER><DIRECTION>{direction}</DIRECTION>{listed}</PAIR>"


def section(north="Nettle"):
    pairs = "<NS_PAIR_NUMBER>1</NS_PAIR_NUMBER><EW_PAIR_NUMBER>1</EW_PAIR_NUMBER>"
    return f"""<SECTION><PARTICIPANTS>
        {pair("EW", ("Ember & Co", 0), ("Ren&eacute;", 0))}
        {pair("NS", (north, 501), ("Sorrel", 502))}
        </PARTICIPANTS><BOARD><BOARD_NUMBER>1</BOARD_NUMBER>
        <TRAVELLER_LINE>{pairs}<CONTRACT>4 S</CONTRACT><PLAYED_BY>N</PLAYED_BY><LEAD>KH</LEAD>
        <TRICKS>11</TRICKS><SCORE>450</SCORE></TRAVELLER_LINE>
        <TRAVELLER_LINE>{pairs}<SCORE>A6040</SCORE></TRAVELLER_LINE></BOARD></SECTION>"""


def usebio(sections=None, *, dealt=True):
    hands = "".join(
        f"<HAND><DIRECTION>{seat.label}</DIRECTION>"
        + "".join(f"<{suit.name}>{hand.holding(suit)}</{suit.name}>" for suit in SUITS)
        + "</HAND>"
        for seat, hand in DEAL.known.items()
    )
    hand_set = f"<HANDSET><BOARD><BOARD_NUMBER>1</BOARD_NUMBER>{hands}</BOARD></HANDSET>"
    return f"""<?xml version="1.0"?><!DOCTYPE USEBIO SYSTEM "usebio_v1_2.dtd">
        <USEBIO><EVENT EVENT_TYPE="MP_PAIRS"><DATE>09/03/2024</DATE>{sections or section()}</EVENT>
        {hand_set if dealt else ""}</USEBIO>""".encode()


def test_usebio_names_pairs_but_not_seats():
    made, adjusted = boards(usebio())
    assert (made.deal, result(made), words(made.play)) == (DEAL, "4S N 11 450", "HK")
    assert names(made) == ["Nettle", "Ember & Co", "Sorrel", "René"]
    assert made.players[:2] == (Player("Nettle", "501"), Player("Ember & Co"))
    assert (made.seats_known, made.date) == (False, datetime.date(2024, 3, 9))
    assert (adjusted.score_ns, adjusted.passed_out) == (None, False)


@pytest.mark.parametrize(
    ("event", "method", "scoring"),
    [
        ("PAIRS", "CROSS_IMPS", "IMP"),
        ("PAIRS", "BUTLER", "Butler"),
        ("MP_PAIRS", "IMPS", "IMP"),
        ("BUTLER_PAIRS", "IMPS", "Butler"),
        ("SWISS_PAIRS", "MATCH_POINTS", "MP"),
        ("MP_PAIRS", "", "MP"),
    ],
)
def test_usebio_states_its_scoring(event, method, scoring):
    text = usebio(f"<BOARD_SCORING_METHOD>{method}</BOARD_SCORING_METHOD>{section()}")
    assert boards(text.replace(b"MP_PAIRS", event.encode()))[0].scoring == scoring


def test_each_section_numbers_its_own_pairs():
    found = boards(usebio(section("Nettle") + section("Rook")))
    assert [names(table)[0] for table in found] == ["Nettle", "Nettle", "Rook", "Rook"]


@pytest.mark.parametrize("step", [1, -1])
def test_usebio_takes_its_deals_from_a_pbn_given_with_it(step):
    files = [Upload("a.xml", usebio(dealt=False)), Upload("b.pbn", HAND_RECORD)][::step]
    _, notice, made, _ = everything(*files)
    assert str(notice) == "a.xml: Its deals were taken from b.pbn."
    assert (made.deal, result(made)) == (DEAL, "4S N 11 450")


def test_a_hand_record_in_which_the_leads_are_impossible_is_not_used():
    other = Upload("b.pbn", HAND_RECORD.replace(b"N:", b"E:"))
    _, notice, made, _ = everything(usebio(dealt=False), other)
    assert "give the session's PBN file with it" in str(notice)
    assert made.deal == Deal()


def test_between_two_hand_records_the_namesake_is_chosen():
    files = [Upload(name, HAND_RECORD) for name in ("mon.pbn", "tue.pbn")]
    notice = everything(Upload("tue.xml", usebio(dealt=False)), *files)[2]
    assert str(notice) == "tue.xml: Its deals were taken from tue.pbn."


def test_xml_that_is_cut_short_keeps_its_whole_results():
    text = usebio()
    skipped, _, made = everything(text[: text.index(b"A6040")])
    assert "The XML is damaged at line 9" in str(skipped)
    assert result(made) == "4S N 11 450"


def test_xml_entities_are_refused():
    text = '<!DOCTYPE USEBIO [<!ENTITY a "aaaa">]><USEBIO>&a;</USEBIO>'
    assert "declares entities" in complaint(text)
