from dataclasses import replace

import pytest

from assistant import IllegalError
from assistant.bridge import Card, Deal, Playthrough, Seat
from tests import seasons


def cards(text):
    return tuple(map(Card.parse, text.split()))


PLAYED = replace(seasons.board(1), deal=Deal.parse(seasons.DEAL), play=cards("H4 H2 HJ HA S7"))


def test_a_line_leaves_the_record_and_comes_back():
    third = Playthrough.of(PLAYED).at(2)
    assert third.recorded == Card.parse("HJ")
    tried = third.play(Card.parse("H7")).play(Card.parse("H3"))
    assert (tried.on_record, tried.recorded, tried.tricks[0].winner) == (False, None, Seat.EAST)
    assert tried.resumed() == tried.back(2) == third
    assert third.at(99).tricks[1].cards == {Seat.SOUTH: Card.parse("S7")}
    with pytest.raises(IllegalError, match="revoke"):
        third.play(Card.parse("SQ"))


def test_dummy_is_seen_only_after_the_lead():
    start = Playthrough.of(PLAYED)
    assert start.seen_from(Seat.WEST) == {Seat.WEST}
    assert start.at(1).seen_from(Seat.WEST) == {Seat.WEST, Seat.NORTH}


@pytest.mark.parametrize("lack", [{"contract": None}, {"deal": Deal()}, {"play": cards("SA")}])
def test_some_boards_cannot_be_played_through(lack):
    assert Playthrough.of(replace(PLAYED, **lack)) is None
