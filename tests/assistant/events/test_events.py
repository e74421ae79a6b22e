import random
from dataclasses import replace

import pytest

from assistant.bridge import (
    DECK,
    Board,
    Contract,
    Deal,
    Hand,
    Player,
    Seat,
    Side,
    Strain,
    Vulnerability,
)
from assistant.errors import AmbiguousError, IncompleteError, UnreadableError
from assistant.events import (
    Event,
    Method,
    against_par,
    par_boards,
    par_boards_for,
    player_boards,
    ranking,
    team_match,
)

A, B = ("Ann Lee", "Al Ray"), ("Bea Lee", "Bo Süß")
C, D = ("Cy", "Cat"), ("Di", "Dan")
NOBODY = ("North", "")


def table(deal, ns, ew, tricks, **facts):
    """North plays 3NT: 8 tricks are -50, 9 are 400 and 10 are 430."""
    cards = random.Random(deal).sample(DECK, 52)
    return Board(
        deal=Deal(tuple(Hand.of(cards[seat::4]) for seat in range(4))),
        players=tuple(Player(name) if name else None for name in (ns[0], ew[0], ns[1], ew[1])),
        vulnerability=Vulnerability.NONE,
        contract=Contract(3, Strain.NOTRUMP),
        declarer=Seat.NORTH,
        tricks=tricks,
        **{"number": str(deal), **facts},
    )


HOWELL = [
    *(table(1, A, B, 10), table(1, C, D, 9)),
    *(table(2, C, A[::-1], 9), table(2, D, B, 8)),
    *(table(3, ("ANN LEE", "al ray"), D, 9), table(3, B, C, 9)),
]


def places(boards, method=None):
    standings = ranking(Event.of(boards, method)).standings
    return [(s.rank, s.pair.names[0], s.direction, round(s.average, 1)) for s in standings]


def test_a_howell_follows_each_pair_through_both_directions():
    assert places(HOWELL) == [
        (1, "Ann Lee", None, 50),
        (1, "Bea Lee", None, 50),
        (1, "Cy", None, 50),
        (1, "Di", None, 50),
    ]
    assert places(HOWELL, Method.CROSS_IMPS) == [
        (1, "Bea Lee", None, 3),
        (1, "Cy", None, 3),
        (3, "Ann Lee", None, -3),
        (3, "Di", None, -3),
    ]


def test_a_mitchell_has_a_winner_in_each_direction():
    assert places(HOWELL[:2]) == [
        (1, "Ann Lee", Side.NS, 100),
        (2, "Cy", Side.NS, 0),
        (1, "Di", Side.EW, 100),
        (2, "Bea Lee", Side.EW, 0),
    ]


def test_the_events_own_scoring_stands_unless_another_is_asked_for():
    boards = [table(1, A, B, 10, scoring="IMP"), table(1, C, D, 9, scoring="IMP")]
    assert (Event.of(boards).method, Event.of(boards).method_assumed) == (Method.CROSS_IMPS, False)
    assert Event.of(boards, Method.BUTLER).method is Method.BUTLER
    assert Event.of(HOWELL).method_assumed


def test_two_deals_with_one_number_have_a_traveller_each():
    event = Event.of([*HOWELL[:2], table(9, A, B, 8, number="1")])
    assert [len(traveller.lines) for traveller in event.travellers] == [2, 1]
    assert ranking(event).left_out == 1


def test_a_table_without_a_result_is_counted_and_the_rest_scaled():
    event = Event.of([*HOWELL[:2], table(1, NOBODY, NOBODY, None)])
    assert event.left_out == 1
    assert [line.awards for line in event.travellers[0].lines] == [(87.5, 12.5), (12.5, 87.5)]


def test_robots_and_unnamed_pairs_make_a_field_but_get_no_rank():
    robots = ("GiB", "~~M1")
    boards = [
        *(table(1, ("Ann", "~~M2"), robots, 10), table(1, NOBODY, robots, 9)),
        *(table(2, ("Ann", "~~M3"), robots, 9), table(2, NOBODY, robots, 9)),
    ]
    (only,) = ranking(Event.of(boards)).standings
    assert (str(only.pair), only.boards, only.average) == ("Ann & Robot", 2, 75)


def test_an_event_knows_robots_and_visitors_as_a_club_does():
    visitors = [(Player(f"{name} Smith", "99999"), "Advanced Robot") for name in ("Gib", "Jo")]
    boards = [
        replace(table(1, A, B, tricks), players=(visitor, None, Player(robot), None))
        for tricks, (visitor, robot) in zip((10, 9), visitors, strict=True)
    ]
    ranked = [str(each.pair) for each in ranking(Event.of(boards)).standings]
    assert ranked == ["Gib Smith & Robot", "Jo Smith & Robot"]


def test_what_cannot_be_scored_says_why():
    with pytest.raises(IncompleteError, match="has a result"):
        Event.of([table(1, A, B, None)])
    with pytest.raises(IncompleteError, match="two tables"):
        ranking(Event.of(HOWELL[:1]))
    with pytest.raises(IncompleteError, match="not named"):
        ranking(Event.of([table(1, NOBODY, NOBODY, 9)] * 2))


def test_a_match_follows_the_teams_when_they_change_direction():
    boards = [
        *(table(1, D, B, 8, room="Closed"), table(1, A, C, 9, room="Open")),
        *(table(2, C, A, 10, room="Open"), table(2, B, D, 9, room="Closed")),
        table(3, C, A, 9, room="Open"),
    ]
    match = team_match(Event.of(boards))
    assert [(swing.points, swing.imps) for swing in match.swings] == [(450, 10), (-30, -1)]
    assert (match.imps, match.left_out) == ((10, 1), 1)
    assert [[pair.names for pair in team] for team in match.teams] == [[A, B], [D, C]]


@pytest.mark.parametrize("wrong", [1, 2, 3])
def test_a_board_that_a_team_played_the_same_way_twice_is_not_compared(wrong):
    boards = [table(n, A, C, 9, room="Open") for n in (1, 2, 3)]
    boards += [table(n, *((B, D) if n == wrong else (D, B)), 8, room="Closed") for n in (1, 2, 3)]
    match = team_match(Event.of(boards))
    assert (match.imps, match.left_out) == ((20, 0), 1)
    assert [{pair.names for pair in team} for team in match.teams] == [{A, B}, {C, D}]


def test_namesakes_in_opposing_teams_do_not_turn_them_about():
    rivals = ("Ann Lee", "Dan")
    boards = [table(1, A, C, 9, room="Open"), table(1, rivals, B, 8, room="Closed")]
    assert team_match(Event.of(boards)).imps == (10, 0)


def test_average_plus_is_three_imps():
    ruled = table(1, D, B, None, room="Closed", awarded=(40.0, 60.0))
    event = Event.of([table(1, A, C, 9, room="Open"), ruled])
    assert team_match(event).imps == (3, 0)
    assert event.travellers[0].rulings[0].awards == (-3, 3)


def test_several_matches_are_not_taken_for_one():
    others = [table(2, A, ("E", "F"), 9), table(2, ("G", "H"), D, 9)]
    same_deal = [table(1, ("E", "F"), ("G", "H"), 9)]
    for boards in ([*HOWELL[:2], *others], [*HOWELL[:2], *same_deal]):
        with pytest.raises(AmbiguousError):
            team_match(Event.of(boards))


def test_par_is_asked_once_a_deal_and_turned_round_for_east_west():
    event = Event.of(HOWELL)
    first, second, _ = par_boards(event)
    pairs = against_par(event, {first: 400, second: -50})
    assert [(pair.pair.names[0], pair.imps) for pair in pairs] == [
        ("Cy", 10),
        ("Di", 0),
        ("Bea Lee", -1),
        ("Ann Lee", -9),
    ]


def test_unnamed_pairs_meet_par_by_direction():
    event = Event.of([table(1, NOBODY, NOBODY, 8)])
    pairs = against_par(event, dict.fromkeys(par_boards(event), 400))
    assert [(pair.pair, pair.imps) for pair in pairs] == [(Side.EW, 10), (Side.NS, -10)]


def test_a_players_costliest_board_comes_first():
    event = Event.of([*HOWELL, table(4, A, B, None)])
    found = player_boards(event, "ann")
    assert [(b.board.number, b.score, b.yardstick, b.award) for b in found.boards] == [
        ("2", -400, 50, 0),
        ("3", 400, 400, 50),
        ("1", 430, 400, 100),
    ]
    assert (found.method, found.left_out) == (Method.MATCHPOINTS, 1)
    assert par_boards_for(event, "ann") == []


def test_with_no_field_a_player_is_measured_against_par():
    event = Event.of([table(1, A, B, 8), table(2, A, B, 10), table(3, C, D, 9)])
    pars = dict.fromkeys(par_boards_for(event, "SUSS"), 400)
    found = player_boards(event, "SUSS", pars)
    assert (len(pars), found.name, found.method) == (2, "Bo Süß", None)
    assert [(b.board.number, b.award) for b in found.boards] == [("2", -1), ("1", 10)]


def test_an_unclear_name_gets_the_candidates():
    with pytest.raises(UnreadableError, match="nearest: Ann Lee"):
        player_boards(Event.of(HOWELL), "Anne Lea")
    with pytest.raises(AmbiguousError, match="Ann Lee, Bea Lee"):
        player_boards(Event.of(HOWELL), "lee")
