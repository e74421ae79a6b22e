import pytest

from assistant.bridge import Player
from assistant.bridge.names import abbreviates, is_garbled, is_robot, player_key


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
        "~Mwest",
        "~sitout",
        "Dummy 2#",
        "J?? ??",
        "\ufffdc",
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


def test_a_federation_id_tells_namesakes_apart():
    assert player_key(Player("O’Fern", "0042")) == player_key(Player("O'FERN", "42.0"))
    assert player_key(Player("Fern", "42")) != player_key(Player("Fern", "43"))


def test_visitors_numbered_zero_stay_apart():
    assert player_key(Player("Guest", "123")) is None
    assert player_key(Player("Fern", "9999")) != player_key(Player("Moss", "9999"))
    assert player_key(Player("Fern", "0")) != player_key(Player("Moss", "0"))
    assert player_key(Player("Fern#", "88888888")) == player_key(Player("Fern"))


def test_one_tilde_makes_a_robot_but_an_empty_seat_is_none():
    assert [is_robot(Player(name)) for name in ("~Mwest", "~sitout")] == [True, False]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [("shift_jis", "前田 村田 松田 森田 池田 山田 高橋"), ("gbk", "张伟 王伟 李娜 刘洋 刘阳")],
)
def test_garbled_names_never_become_one(encoding, names):
    garbled = [name.encode(encoding).decode("cp1252", "replace") for name in names.split()]
    keys = [key for name in garbled if (key := player_key(Player(name)))]
    assert len(set(keys)) == len(keys) > 2


@pytest.mark.parametrize("name", ["Søren Ængel", "Mª José", "O’Brien", "Al “Ace” Fern", "Þórður"])
def test_western_names_are_not_garbled(name):
    assert not is_garbled(name)


@pytest.mark.parametrize(
    ("short", "fits"),
    [
        ("A. Fern", True),
        ("FERN, Ánn", True),
        ("Fern", True),
        ("Bob Fern", False),
        ("An Fern", False),
        ("A F", False),
    ],
)
def test_which_names_are_short_for_another(short, fits):
    assert abbreviates(short, "Ann Fern") is abbreviates(short, "Ann M. Fern") is fits
    assert abbreviates(short, "Ann Fern Jr") is (short == "Fern")
