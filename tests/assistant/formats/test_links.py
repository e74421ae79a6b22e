from urllib.parse import quote, quote_plus

import pytest

from assistant.bridge import Alert, Seat
from tests.assistant.formats.samples import (
    DEAL,
    EAST,
    FOUR_SPADES,
    MD,
    NORTH,
    SOUTH,
    WEST,
    board,
    boards,
    complaint,
    everything,
    names,
    result,
    words,
)

VIEWER = "https://www.bridgebase.com/tools/handviewer.html?"
LIN = f"pn|Bo Sorrel,wick,Søren,ember|{MD}ah|Board 1|sv|o|{FOUR_SPADES}mc|11|"
HANDS = "n=sakj643h92d75ckq3&e=SQ5HKQJ7DK1092C1084&s=st97ha63daq4caj62"


@pytest.mark.parametrize(
    "link",
    [
        f"{VIEWER}lin={LIN}",
        f"{VIEWER}bbo=y&lin={quote(LIN)}",
        f"{VIEWER}lin={quote_plus(LIN)}",
        f"{VIEWER}lin={quote(quote(LIN))}",
        f"<{VIEWER}lin={quote(LIN)}>",
        f"https://dds.bridgewebs.com/bsol2/ddummy.htm?lin={quote(LIN)}",
        f'<html><iframe src="{VIEWER}bbo=y&amp;lin={quote(LIN)}"></iframe></html>',
    ],
)
def test_a_link_gives_the_board_of_its_lin(link):
    assert board(link) == board(LIN)


def test_a_name_that_is_not_utf8_is_never_guessed():
    notice, found = everything(f"{VIEWER}lin={quote(LIN, encoding='cp1252')}")
    assert "cannot be read as UTF-8 were left out" in notice.reason
    assert (found.deal, names(found)) == (DEAL, [None, "ember", "Bo Sorrel", "wick"])


def test_words_beside_a_link_are_reported():
    before, found, after = everything(f"Look at <{VIEWER}lin={quote(LIN)}> and weep")
    assert found == board(LIN)
    assert "'Look at'" in before.reason
    assert "'and weep'" in after.reason


@pytest.mark.parametrize("gap", "\n ")
@pytest.mark.parametrize("step", [1, -1])
def test_a_typed_deal_beside_a_link_is_read_too(gap, step):
    parts = [f"{VIEWER}lin={quote(LIN)}", str(DEAL)][::step]
    assert boards(gap.join(parts)) == boards(*parts)


@pytest.mark.parametrize(
    "text",
    [
        f"{VIEWER}s=sakjxxxhxxdxxckqx&n=s102ha32da32caj432",
        "md|1SAKJxxxHxxDxxCKQx,,ST2HA32DA32CAJ432,|",
        "https://dds.bridgewebs.com/bsol2/ddummy.htm?south=AKJxxx.xx.xx.KQx&north=T2.A32.A32.AJ432",
    ],
)
def test_x_is_an_assumed_small_card(text):
    found = board(text)
    assert (str(found.deal[Seat.SOUTH]), found.sound) == ("AKJ543.54.54.KQ5", False)
    assert found.warnings[0].startswith("Each x was taken")


def test_a_plus_in_an_explanation_stays_a_plus():
    assert board(f"{VIEWER}lin={MD}mb|1S|an|5+|").auction.alerts[0].explanation == "5+"


def test_a_link_may_give_each_hand_by_itself():
    rest = "d=n&v=-&b=1&a=1s{good}p4s(to+play)ppp&p=hkhah4h2&c=11&nn=Ann Nettle&wn=Di Wick"
    found = board(f"{VIEWER}{HANDS}&{rest}")
    assert (found.deal, result(found), words(found.play)) == (DEAL, "4S N 11 450", "HK HA H4 H2")
    assert names(found) == ["Ann Nettle", None, None, "Di Wick"]
    assert found.auction.alerts == (Alert(2, "to play"),)


def test_a_bridge_solver_link_is_read():
    found = board(
        "https://dds.bridgewebs.com/bsol2/ddummy.htm?board=1&dealer=N&vul=All&contract=4S"
        f"&declarer=N&lead=KH&North={NORTH}&East={EAST}&South={SOUTH}&West={WEST}"
    )
    assert found.deal == DEAL
    assert words([found.vulnerability, found.contract, *found.play]) == "All 4S HK"


def test_every_link_of_a_text_is_read():
    link = f"{VIEWER}{HANDS}&b="
    assert [b.number for b in boards(f"{link}1 {link}2\n{link}3")] == ["1", "2", "3"]


@pytest.mark.parametrize("link", [f"{VIEWER}bbo=y&myhand=M-1-2", "https://short.example/abc"])
def test_a_link_without_cards_says_how_to_get_one(link):
    assert "open it in a browser and copy the long address" in complaint(link)
