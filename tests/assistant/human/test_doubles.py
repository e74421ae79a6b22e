import pytest

from assistant.bridge import Seat
from assistant.formats import read_auction
from assistant.human.doubles import kind_of_double


@pytest.mark.parametrize(
    ("calls", "kind"),
    [
        ("1H X", "takeout"),
        ("4H X", "takeout"),
        ("1D 1S X", "takeout"),
        ("1S P 2S P P X", "takeout"),
        ("1NT X", "penalty"),
        ("1S 2H 2S 3H X", "penalty"),
        ("1H 4S X", "penalty"),
        ("1S P 4S P P X", "penalty"),
        ("1H X XX 2C X", "penalty"),
        ("1S P 6S P P X", "penalty"),  # by the opening leader
        ("1S P 6S X", "lead-directing"),
        ("1NT P 3NT X", "lead-directing"),
        ("1NT P 2C X", "lead-directing"),
        ("1S P 4NT P 5D X", "lead-directing"),
        ("1S P 4S Dble/Lightner", "lead-directing"),
        ("1D 1S Dble/penalty", "penalty"),
        ("1H 4S Dble/takeout", "takeout"),
        ("1NT X!", "takeout"),
        ("P", None),
        ("1S P P", None),
        ("1S X P P", None),
    ],
)
def test_a_double_is_told_by_its_position_and_alert(calls, kind):
    auction = read_auction(calls, Seat.NORTH)
    assert kind_of_double(auction, len(auction.calls) - 1) == kind
