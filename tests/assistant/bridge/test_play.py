import pytest

from assistant.bridge import Card, Deal, Seat, Strain, replay
from assistant.errors import IllegalError

ENDING = Deal.parse("N:A2.3.. K.A.2. 43.K.. .2.A3.")


def play(cards, strain=Strain.NOTRUMP, deal=ENDING):
    return replay(deal, strain, Seat.NORTH, [Card.parse(card) for card in cards.split()])


def test_a_discard_never_wins_and_the_winner_leads():
    played = play("S2 SK S3 DA  D2 S4 D3 H3  H2 SA HA HK")
    assert played == (Seat.EAST, Seat.WEST, Seat.EAST)


def test_a_ruff_wins():
    assert play("SA SK S3 H2", Strain.HEARTS) == (Seat.WEST,)


def test_an_unfinished_trick_has_no_winner():
    assert play("SA SK S3") == ()


@pytest.mark.parametrize(
    ("cards", "message"),
    [
        ("SA HA", "At trick 1 East plays the ♥A, which is a revoke."),
        ("SK", "At trick 1 North plays the ♠K, but does not hold it."),
        ("SA SK S3 H2 SA", "At trick 2 North plays the ♠A, which was already played."),
    ],
)
def test_illegal_play_is_reported_with_its_trick(cards, message):
    with pytest.raises(IllegalError) as raised:
        play(cards)
    assert str(raised.value) == message


def test_an_unknown_hand_plays_any_card_not_seen_elsewhere():
    half = Deal.parse("N:A2.3.. - 43.K.. -")
    assert play("S2 SK S3 S5", deal=half) == (Seat.EAST,)
    with pytest.raises(IllegalError, match="does not hold"):
        play("S2 S4", deal=half)
