"""What a file says twice: a tag, a deal, or the same players in both rooms."""

import dataclasses
import re

import pytest

from assistant.bridge import Player
from assistant.events import Event, team_match
from assistant.formats import WRITERS, write
from tests.assistant.formats.samples import CASES, FOUR_SPADES, MD, board, boards, names, result

GAME = (CASES / "repeated-auction-tag.pbn").read_text().replace('[Auction "N"]\n', "", 1).strip()
TAGS = re.findall(r"^\[.*", GAME, re.MULTILINE)
OPEN, CLOSED = boards(CASES / "closed-room-wrong-names.lin")
START = "vg|Cup|\npn|s,w,n,e|\nqx|o1|"
DEALT = f"{MD}sv|o|"
PLAYED = f"{DEALT}{FOUR_SPADES}pc|HK|mc|11|"


@pytest.mark.parametrize("tag", TAGS)
def test_a_repeated_tag_does_not_start_a_board(tag):
    once = board(GAME)
    assert board(GAME.replace(tag, f"{tag}\n{tag}")) == once
    assert board(GAME.replace(tag, f"{tag}\n{tag}\n{tag}")) == once
    assert board(f"{GAME}\n{tag}") == once


@pytest.mark.parametrize("tag", ['[Auction "N"]', '[Play "E"]'])
def test_a_section_may_start_again_after_a_gap(tag):
    assert board(GAME.replace(tag, f"{tag}\n\n{tag}")) == board(GAME)


@pytest.mark.parametrize("tag", TAGS)
def test_boards_with_no_gap_between_them_stay_apart(tag):
    second = GAME.replace('[Board "1"]', '[Board "17"]').replace("Nettle", "Tansy")
    assert boards(GAME.replace(tag, f"{tag}\n{tag}") + "\n" + second) == [
        board(GAME),
        board(second),
    ]


@pytest.mark.parametrize("tag", ['[Result "10"]', '[North "Tansy"]', '[Auction "N"]\n4S AP'])
def test_a_tag_that_contradicts_itself_is_a_doubt(tag):
    found = board(f"{GAME}\n{tag}")
    assert not found.sound
    assert "given twice" in found.warnings[0]


@pytest.mark.parametrize(
    "text",
    [
        f"{START}{DEALT}mb|2S|mb|p|\n{PLAYED}",
        f"{START}{DEALT}mb|1S|\nqx|o1|{PLAYED}",
        f"{START}{DEALT}{FOUR_SPADES}pc|HQ|mc|9|\nqx|o1|{PLAYED}",
        f"{START}{PLAYED}\n{DEALT}",
        f"{START}{DEALT}{FOUR_SPADES}\n{DEALT}pc|HK|mc|11|",
        f"pn|s,w,n,e|{DEALT}mb|1S|{PLAYED}",
        f"pn|s,w,n,e|{DEALT}mb|1S|\npn|s,w,n,e|{PLAYED}",
    ],
)
def test_a_board_that_was_started_again_is_one_board(text):
    found = board(text)
    assert (names(found), result(found), found.sound) == (list("nesw"), "4S N 11 450", True)
    assert (len(found.auction.calls), str(found.play[0])) == (6, "HK")


@pytest.mark.parametrize(
    "text",
    [
        f"{DEALT}{FOUR_SPADES}\n{PLAYED}",
        f"pn|a,b,c,d|{DEALT}{FOUR_SPADES}\npn|s,w,n,e|{PLAYED}",
        f"{START}{DEALT}{FOUR_SPADES}\nqx|c1|{PLAYED}",
    ],
)
def test_another_table_is_no_restart(text):
    assert len(boards(text)) == 2


@pytest.mark.parametrize("name", ["repeated-auction-tag.pbn", "repeated-deal-in-board.lin"])
def test_the_repeating_cases_are_one_board(name):
    found = board(CASES / name)
    assert (names(found)[0], len(found.auction.calls), str(found.play[0])) == ("Nettle", 10, "HK")


def test_the_header_puts_the_closed_room_right():
    assert (names(CLOSED), CLOSED.sound) == (["Yarrow", "Coal", "Tansy", "Flint"], True)


@pytest.mark.parametrize("format", WRITERS)
@pytest.mark.parametrize("step", [1, -1])
def test_a_pair_cannot_sit_in_both_rooms(format, step):
    wrong = dataclasses.replace(CLOSED, players=OPEN.players)
    here, there = boards("".join(write([OPEN, wrong][::step], format)))[::step]
    assert (here.players, here.sound) == (OPEN.players, True)
    assert (names(there), there.sound) == ([None] * 4, False)


@pytest.mark.parametrize(
    ("here", "there", "kept"),
    [
        (Player("Levin"), Player("LEVIN"), False),
        (Player("Levin", "501"), Player("Levin", "502"), True),
        (Player("GIB"), Player("GIB"), True),
    ],
)
def test_namesakes_in_the_two_rooms_are_not_one_player(here, there, kept):
    rooms = [
        dataclasses.replace(room, players=(player, *room.players[1:]))
        for room, player in ((OPEN, here), (CLOSED, there))
    ]
    closed = boards("".join(write(rooms, "jsonl")))[1]
    assert (closed.players[0], closed.sound) == (there if kept else None, True)


def test_a_board_switched_at_one_table_has_no_comparison():
    match = team_match(Event.of(boards(CASES / "teams-arrow-switched-one-table.pbn")))
    assert (match.imps, match.left_out) == ((10, 0), 1)
