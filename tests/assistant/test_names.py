import pytest

from assistant.bridge import Player
from assistant.names import player_key


@pytest.mark.parametrize(
    "name",
    [
        "~~M1234",
        "GiB",
        "Advanced Robot",
        "N.N.",
        "Private",
        "Not Specified",
        "Robot",
        "robot 2",
        "North",
        "s",
        "?",
        " ",
        "--",
        "Pair 12",
        "Sit out",
        "NN",
    ],
)
def test_robots_and_placeholders_are_nobody(name):
    assert player_key(Player(name)) is None


@pytest.mark.parametrize(
    "name", ["Gibson", "Gib Smith", "Robotham", "Weston", "Subira", "north wind", "李"]
)
def test_names_that_only_resemble_them_are_people(name):
    assert player_key(Player(name)) == f"name:{name.lower()}"


def test_case_spacing_and_unicode_form_do_not_matter():
    assert player_key(Player("  RENE\u0301E   Fern")) == player_key(Player("renée fern"))


def test_a_federation_id_comes_before_the_name():
    assert player_key(Player("Fern", "0042")) == player_key(Player("R. Fern", "42"))
    assert player_key(Player("Fern", "42")) != player_key(Player("Fern", "43"))


def test_visitors_numbered_zero_stay_apart():
    assert player_key(Player("Guest", "123")) is None
    assert player_key(Player("Fern", "9999")) != player_key(Player("Moss", "9999"))
    assert player_key(Player("Fern", "0")) != player_key(Player("Moss", "0"))
