import pytest

from assistant.bridge import Auction, Call, Seat
from assistant.errors import IllegalError


def auction(calls, dealer=Seat.NORTH):
    return Auction(dealer, tuple(Call.parse(c) for c in calls.replace("P", "Pass").split()))


@pytest.mark.parametrize(
    ("calls", "contract", "declarer"),
    [
        ("1S P 2C P 2S P 4S P P P", "4S", Seat.NORTH),
        ("1NT P 2H P 2S P 4H P P P", "4H", Seat.SOUTH),
        ("1H 2H P 4H X P P XX P P P", "4HXX", Seat.EAST),
        ("1C X 1D P P P", "1D", Seat.SOUTH),
        ("P P P 7NT P P X P P P", "7NTX", Seat.WEST),
    ],
)
def test_declarer_is_first_of_the_side_to_name_the_strain(calls, contract, declarer):
    assert (str(auction(calls).contract), auction(calls).declarer) == (contract, declarer)


def test_three_opening_passes_do_not_end_the_auction():
    assert not auction("P P P").is_complete
    assert auction("P P P P").is_passed_out


def test_an_unfinished_auction_has_no_contract():
    assert auction("1S P P").contract is None


@pytest.mark.parametrize(
    ("calls", "fault"),
    [
        ("1S 1H", "East's 1♥ .call 2. is illegal: it is not higher than 1♠"),
        ("P X", "no opposing bid"),
        ("1S P X", "no opposing bid"),
        ("1S X P X", "no opposing bid"),
        ("1S XX", "no opposing double"),
        ("1S X P XX", "no opposing double"),
        ("1S P P P 2C", "the auction is over"),
        ("P P P P P", "the auction is over"),
    ],
)
def test_illegal_calls(calls, fault):
    with pytest.raises(IllegalError, match=fault):
        auction(calls)
