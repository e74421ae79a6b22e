import numpy as np
import pytest

from assistant.bridge import Deal, Seat, Suit, Vulnerability
from assistant.dealing import practice_deals, sample_layouts
from assistant.dealing.constraints import LENGTHS, POINTS
from assistant.dealing.layouts import deal_of
from assistant.dealing.parsing import parse_constraints
from assistant.errors import IllegalError, IncompleteError, LimitError
from assistant.evaluation.counts import total_points

LEADER = Deal.parse("W:AJ32.32.J32.J432 - - -")
PAVLICEK = (
    "south 13-16, 5+ spades, 4+ hearts, spades at least as long as hearts; "
    "north 11-13, 4-5 hearts, at most 3 spades"
)


def sample(text, count=200, known=None):
    return sample_layouts(parse_constraints(text), known or Deal(), count, np.random.default_rng(0))


def measures(layouts):
    """Who holds each card, and each seat's points and suit lengths with their squares."""
    held = [layouts == seat for seat in range(4)]
    counts = np.array([q.count(hand) for hand in held for q in (POINTS, *LENGTHS)], float).T
    return np.hstack([*held, counts, counts**2])


@pytest.mark.parametrize(
    "text",
    [
        "north 13+, 5+ spades or 6+ clubs; east no 5-card major; south 6-12",
        "west has the SA, (0-8 unbalanced) or (14+ balanced); NS 8+ hearts",
    ],
)
def test_layouts_are_distributed_like_shuffled_decks_that_happen_to_fit(text):
    decks = np.tile(np.arange(4, dtype=np.int8), (100_000, 13))
    shuffled = np.random.default_rng(1).permuted(decks, axis=1)
    plain = measures(shuffled[parse_constraints(text).accepts(shuffled)])
    ours = measures(sample(text, 8000))
    error = np.sqrt(plain.var(axis=0) / len(plain) + ours.var(axis=0) / len(ours))
    assert (abs(plain.mean(axis=0) - ours.mean(axis=0)) <= 4 * error).all()


@pytest.mark.parametrize(
    "text",
    [
        "north 37 points",
        "north 25+, south an 8-card suit",
        "north 9+ spades, east 9+ hearts, south 9+ diamonds, west 9+ clubs",
        "NS 13 spades",
        "south 4 aces, 4 kings, ♥QJT9",
    ],
)
def test_rare_requests_are_dealt(text):
    layouts = sample(text)
    assert parse_constraints(text).accepts(layouts).all()
    assert len({deal_of(layout) for layout in layouts}) == 200


def test_known_hands_stay_where_they_are():
    deals = [deal_of(layout) for layout in sample(PAVLICEK, known=LEADER)]
    assert {deal[Seat.WEST] for deal in deals} == {LEADER[Seat.WEST]}
    assert all(deal.is_complete and deal[Seat.SOUTH].shape[0] >= 5 for deal in deals)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("north 38+", "No hand fits: North 38"),
        ("north balanced, 6+ spades", "No hand fits"),
        ("north 3 aces, 0-11", "No hand fits"),
        ("north void in spades, has the SA", "No hand fits"),
        ("north 21+, south 20+", "at least 41 points, and the deck has 40"),
        ("NS 0-15, EW 0-20", "at most 35 points"),
        ("NS 25+, north 0-10, south 0-10", "NS would hold at most 20 points"),
        ("north 7+ spades, east 7+ spades", "at least 14 spades"),
        ("north 3 aces, east 2 aces", "at least 5 aces"),
        ("north SA, south SA", "North and South cannot both hold the ♠A"),
        ("n 4333, e 4333, s 4333, w a void", "cannot make up a deck"),
    ],
)
def test_impossible_constraints_are_refused_with_the_reason(text, reason):
    with pytest.raises(IllegalError, match=reason):
        sample(text)


@pytest.mark.parametrize(
    ("text", "reason"), [("west 12+", "known hand"), ("north 10+ spades", "held elsewhere")]
)
def test_constraints_that_contradict_a_known_hand_are_refused(text, reason):
    with pytest.raises(IllegalError, match=reason):
        sample(text, known=LEADER)


def test_an_ending_cannot_be_dealt_round():
    with pytest.raises(IncompleteError):
        sample("north 5+", known=Deal.parse("W:A.2.. - - -"))


def test_constraints_met_too_rarely_say_so():
    with pytest.raises(LimitError, match="too rare"):
        sample("NS 40 points")


def test_practice_boards_are_numbered_and_repeat_by_seed():
    constraints = parse_constraints("north 15-17 balanced, south 5+ spades")
    boards = practice_deals(constraints, 16, seed=7)
    seventh = boards[6]
    assert (seventh.number, seventh.dealer) == ("7", Seat.SOUTH)
    assert seventh.vulnerability is Vulnerability.ALL
    assert practice_deals(constraints, 4, seed=7) == boards[:4]
    assert practice_deals(constraints, 4, seed=8) != boards[:4]


@pytest.mark.parametrize(("count", "seed"), [(0, 1), (1001, 1), (1, -1)])
def test_the_count_and_the_seed_have_limits(count, seed):
    with pytest.raises(LimitError):
        practice_deals(parse_constraints(""), count, seed)


def test_total_points_add_shortage_and_read_back():
    constraints = parse_constraints("south 13-14 total points, 5+ spades")
    assert str(constraints) == "South 13-14 total points, 5+ spades"
    hands = [board.deal[Seat.SOUTH] for board in practice_deals(constraints, 60, seed=1)]
    assert {sum(total_points(hand.holding(suit)) for suit in Suit) for hand in hands} == {13, 14}
