from dataclasses import replace

import pytest

from assistant import Engine, IllegalError, IncompleteError, KibitzError, formats
from assistant.bridge import Alert, Board, Card, Deal, Player, Playthrough, Seat
from assistant.club.people.masking import Pseudonyms
from assistant.events import Event, par_boards
from assistant.events.scoresheet import Scoresheet
from assistant.formats import editing
from assistant.questions.language.completion import completions
from assistant.questions.language.grammar import Question, parse
from assistant.questions.language.rules import EXAMPLES
from tests import seasons
from tui.sources import SAMPLE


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


def test_a_board_that_is_edited_and_left_alone_is_the_same():
    explained = replace(seasons.AUCTION, alerts=(Alert(0, "3 hearts (2H)"), Alert(2, "x", False)))
    for board in (*formats.read([SAMPLE]), replace(PLAYED, auction=explained, number="1")):
        [read] = formats.read([editing.typed_text(board)])
        assert replace(editing.revised(board, read), warnings=()) == board


def test_an_edit_drops_the_play_that_no_longer_fits():
    text = editing.typed_text(PLAYED).replace("KQJ7", "KQ87").replace("T854", "JT54")
    [read] = formats.read([text])
    assert editing.revised(PLAYED, read).play == cards("H4")


def test_aliases_keep_namesakes_apart_and_robots_nobody():
    seated = (Player("Wren", "1"), Player("wren", "2"), Player("~~Wren"), Player("West"))
    masked = Pseudonyms().board(Board(deal=Deal(), players=seated, number="Wren", room="Wren"))
    assert masked.players == (
        Player("Player 1", "Id 1"),
        Player("Player 1", "Id 2"),
        Player("Robot"),
        None,
    )
    assert "wren" not in repr(masked).lower()


def test_aliases_hide_an_explanation_from_the_screen_but_not_from_advice():
    auction = replace(seasons.AUCTION, alerts=(Alert(0, "weak, says Teal"),))
    board = replace(seasons.board(1), auction=auction)
    assert "Teal" not in repr(Pseudonyms().board(board))
    assert Pseudonyms().board_to_ask_about(board) == replace(
        Pseudonyms().board(board), auction=auction
    )


async def test_no_answer_quotes_an_explanation():
    """The app asks its questions of boards whose explanations are not masked."""
    auction = replace(PLAYED.auction, alerts=(Alert(0, "weak, says Teal"),))
    answered = 0
    async with Engine(solvers=1) as engine:
        for question in EXAMPLES:
            talk = engine.conversation([replace(PLAYED, auction=auction)], seconds=0, layouts=10)
            try:
                answer = await talk.ask(question)
            except KibitzError as error:
                assert "Teal" not in str(error)  # noqa: PT017
            else:
                answered += 1
                assert "Teal" not in repr((answer.headline, answer.tables, answer.notes))
    assert answered > len(EXAMPLES) / 2


def test_one_table_is_measured_against_par():
    event = Event.of([seasons.board(1), replace(seasons.board(2), tricks=8)])
    pars = dict.fromkeys(par_boards(event), 400)
    defenders, declarers = Scoresheet.against_par(event, pars).entries
    assert (defenders.names, defenders.average) == (("Ember", "Wick"), 5)
    assert [(each.line.board.number, each.award) for each in declarers.results] == [
        ("2", -10),
        ("1", 0),
    ]


async def test_travellers_come_even_when_nobody_can_be_ranked():
    sheets = Engine().scoresheets([replace(seasons.board(1), deal=Deal())])
    assert len((await anext(sheets)).event.travellers) == 1
    with pytest.raises(IncompleteError, match=r"two tables.*Par needs all four hands"):
        await anext(sheets)


def test_every_completion_is_understood_and_this_boards_come_first():
    offered = completions("", PLAYED, most=1000)
    assert offered[:3] == ["what went wrong", "what should west lead", "can south make 3NT"]
    assert len([parse(question) for question in offered]) > 80


def test_completion_matches_the_starts_of_words_and_offers_only_the_names_given():
    assert completions("Can EA 4♠") == ["can east make 4S"]
    assert completions("nett") == []
    assert completions("nett", names=["Nettle", "Rook"]) == ["boards of Nettle"]


@pytest.mark.parametrize("question", ["how did Rook do", "board 3: boards of Rook", "is Rook good"])
def test_what_may_name_a_player_is_told_from_what_cannot(question):
    assert Question(question).may_name_a_player
    assert not Question("par on board 3").may_name_a_player
