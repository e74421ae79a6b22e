"""Other programs' files, through the commands that a user would run on them."""

import json

import pytest
from click.testing import CliRunner

from tests.assistant.formats.samples import CASES, DEAL
from tui.cli.main import kibitz

HANDS = dict(zip("NESW", map(str, DEAL.hands), strict=True))


def run(command, name, *words):
    result = CliRunner().invoke(kibitz, [command, str(CASES / name), *words])
    assert result.exit_code == 0, result.stderr
    return result


def objects(command, name):
    return [json.loads(line) for line in run(command, name, "--json").stdout.splitlines()]


def shown(*words):
    return " ".join(run(*words).stdout.split())


def seats(*values):
    return dict(zip("NESW", values, strict=True))


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("day-first-date.pbn", [{"date": "2026-10-13"}]),
        ("utc-date.pbn", [{"date": "2025-03-04"}]),
        (
            "blank-and-guest-ids.pbn",
            [
                {"players": seats("Ann Nettle", "Bo Ember", "Cy Sorrel", "Dummy 2")},
                {"players": seats("Ann Nettle", "Di Flint", "Cy Sorrel", "Ed Coal")},
            ],
        ),
        ("one-tilde-robots.lin", [{"players": seats("~Mnorth", "~Meast", "sorrel", "~Mwest")}]),
        (
            "closed-room-wrong-names.lin",
            [
                {"players": seats("Nettle", "Ember", "Sorrel", "Wick")},
                {"players": seats("Yarrow", "Coal", "Tansy", "Flint"), "room": "Closed"},
            ],
        ),
        ("repeated-auction-tag.pbn", [{"contract": "4S", "play": ["HK", "HA", "H4", "H2"]}]),
        ("repeated-deal-in-board.lin", [{"hands": HANDS, "score_ns": 450}]),
        (
            "loose-lin.lin",
            [{"hands": HANDS, "play": ["HK", "HA", "H4", "H2", "DA", "D3", "D5", "D2"]}],
        ),
        (
            "individual-score-table.pbn",
            [
                {"ids": seats("1001", "1003", "1002", "1004")},
                {"ids": seats("1005", "1007", "1006", "1008")},
            ],
        ),
        ("results-without-cards.pbn", [{"score_ns": 450}, {"score_ns": 980}]),
        ("usebio-lin-data.xml", [{"hands": HANDS, "contract": "4S", "tricks": 11}]),
        ("ben-link.txt", [{"dealer": "W", "vulnerable": "EW", "contract": "3NT", "declarer": "W"}]),
        (
            "slashes-between-cards.txt",
            [{"hands": seats("KJ8.J952.83.KJ76", None, "T32.Q874.A75.AT4", None)}],
        ),
    ],
)
def test_boards(name, expected):
    for found, fields in zip(objects("boards", name), expected, strict=True):
        assert {field: found[field] for field in fields} == fields
        assert found.get("sound", True)


def test_results_without_cards_are_ranked():
    assert "1 Tansy & Yarrow 1 +6.00" in shown("ask", "results-without-cards.pbn", "rankings")


def test_average_plus_counts():
    ranking = shown("ask", "average-plus.xml", "rankings")
    assert "Alder & Birch 2 93.75" in ranking
    assert "Elder & Fern 2 30.00" in ranking


def test_a_board_that_one_team_played_twice_has_no_comparison():
    match = shown("ask", "teams-arrow-switched-one-table.pbn", "match score")
    assert "Team A 10, Team B 0 IMPs, over 1 board." in match


def test_an_ending_has_a_table_and_no_par():
    table = shown("solve", "ending-table.pbn")
    assert "North 2 2 1 1 2" in table
    assert "Par does not apply to an ending" in table
    [solved] = objects("solve", "ending-table.pbn")
    assert (solved["tricks"]["N"]["S"], solved["par_ns"], solved["par"]) == (2, None, None)


def test_convert_says_what_it_leaves_out():
    result = run("convert", "vugraph-two-rooms.lin", "--to", "pbn")
    assert "This leaves out commentary (1 board)" in result.stderr
    assert "leaves out" not in result.stdout
    assert run("convert", "repeated-auction-tag.pbn", "--to", "pbn").stderr == ""
