from dataclasses import replace

from assistant import formats
from assistant.bridge import Alert, Card, Deal
from assistant.formats import editing
from tests import seasons
from tui.sources import SAMPLE


def cards(text):
    return tuple(map(Card.parse, text.split()))


PLAYED = replace(seasons.board(1), deal=Deal.parse(seasons.DEAL), play=cards("H4 H2 HJ HA S7"))


def test_a_board_that_is_edited_and_left_alone_is_the_same():
    explained = replace(seasons.AUCTION, alerts=(Alert(0, "3 hearts (2H)"), Alert(2, "x", False)))
    for board in (*formats.read([SAMPLE]), replace(PLAYED, auction=explained, number="1")):
        [read] = formats.read([editing.typed_text(board)])
        assert replace(editing.revised(board, read), warnings=()) == board


def test_an_edit_drops_the_play_that_no_longer_fits():
    text = editing.typed_text(PLAYED).replace("KQJ7", "KQ87").replace("T854", "JT54")
    [read] = formats.read([text])
    assert editing.revised(PLAYED, read).play == cards("H4")
