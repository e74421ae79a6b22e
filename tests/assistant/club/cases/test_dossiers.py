import datetime
from dataclasses import replace

import pytest

from assistant import ClubError, Detector, Level, Selection, UnreadableError
from assistant.bridge import Player, Seat
from tests.seasons import board, season, upload

CHEATS = ("Flint", "Rook")
MARCH = Selection(until=datetime.date(2026, 3, 31))
APRIL = Selection(since=datetime.date(2026, 4, 1))


async def test_a_dossier_agrees_with_the_list(club):
    for standing in (await club.suspects()).standings + (await club.players()).standings:
        dossier = await club.dossier(*reversed(standing.players))
        assert dossier.standing == dossier.unadjusted == standing
        assert not dossier.adjusted


async def test_the_course_ends_each_day_where_the_boards_so_far_stood(club, empty_club):
    dossier = await club.dossier(*CHEATS)
    assert [point.boards for point in dossier.course] == list(range(4, 81, 4))
    assert dossier.course[-1].evidence == dossier.standing.evidence
    await empty_club.import_boards(upload(season()))
    [march] = (await empty_club.suspects()).flagged
    assert (dossier.course[9].date.day, dossier.course[9].evidence) == (10, march.evidence)


async def test_one_days_boards_still_make_a_course(empty_club):
    await empty_club.import_boards(upload(season()))
    course = (await empty_club.dossier(*CHEATS)).course
    assert len(course) >= 20
    assert course[0].evidence < 2 < course[-1].evidence


async def test_the_field_is_everybody_else(club):
    cheats, honest = await club.dossier(*CHEATS), await club.dossier("Ember", "Wick")
    assert (cheats.field.higher, honest.field.higher > 0) == (0, True)
    assert (80, honest.standing.evidence) in cheats.field.points
    assert (80, cheats.standing.evidence) not in cheats.field.points
    leads = honest.standing.detectors[Detector.LEAD]
    assert cheats.field.rates[Detector.LEAD] == (leads.observed / 80, leads.expected / 80)


async def test_a_pairs_parts_are_its_players_and_a_players_are_their_pairs(club):
    pair = await club.dossier(*CHEATS)
    leaders = [part.players for part in pair.parts if Detector.LEAD in part.detectors]
    assert leaders == [("Flint",)]
    assert (await club.dossier("Rook")).parts == (pair.standing,)


async def test_picking_the_worst_month_explains_but_raises_nothing(club):
    whole, march = await club.dossier(*CHEATS), await club.dossier(*CHEATS, within=MARCH)
    leads = march.standing.detectors[Detector.LEAD]
    assert leads.decisions == march.standing.boards == 40
    assert leads.evidence > whole.standing.detectors[Detector.LEAD].evidence + 1
    assert (march.standing.evidence, march.unadjusted) == (whole.standing.evidence, whole.standing)
    assert max(point.evidence for point in march.course) == whole.standing.evidence
    assert (await club.suspects(MARCH)).standings[0] == march.standing
    [player] = (await club.players(MARCH)).flagged
    assert player.evidence == (await club.dossier("Flint")).standing.evidence


async def test_a_selection_can_lower_a_level(club):
    assert (await club.suspects()).flagged
    for within in (APRIL, Selection(event="öSTER")):
        report = await club.suspects(within)
        assert (report.flagged, {pair.boards for pair in report.standings}) == ((), {40})
        assert (await club.dossier(*CHEATS, within=within)).events == ("Öster Pairs",)


async def test_a_selection_of_nothing(club):
    nothing = Selection(event="100%_")
    assert (await club.suspects(nothing)).standings == ()
    dossier = await club.dossier(*CHEATS, within=nothing, hits=1)
    assert (dossier.standing.level, dossier.course, dossier.hits) == (Level.TOO_FEW, (), ())
    with pytest.raises(UnreadableError, match="is after"):
        Selection(APRIL.since, MARCH.until)


async def test_exhibits_run_from_the_weightiest_each_way(club):
    dossier = await club.dossier(*CHEATS, hits=80, misses=80)
    exhibits = dossier.hits + dossier.misses[::-1]
    weights = [exhibit.weight for exhibit in exhibits]
    assert weights == sorted(weights, reverse=True)
    assert dossier.hits[-1].weight > 0 > dossier.misses[-1].weight
    assert dossier.hits[0].crux.hit > 0 == dossier.misses[0].crux.hit
    assert {made.seat for each in exhibits for made in each.decisions} <= {Seat.EAST, Seat.WEST}
    worst = (await club.dossier(*CHEATS, misses=2)).misses
    assert [each.id for each in worst] == [each.id for each in dossier.misses[:2]]


async def test_a_players_exhibits_hold_only_their_own_decisions(club):
    never_on_lead = await club.dossier("Rook", detector=Detector.LEAD, hits=3, misses=3)
    assert never_on_lead.hits == never_on_lead.misses == ()
    [hit] = (await club.dossier("Flint", hits=1)).hits
    assert {*hit.seats, *(decision.seat for decision in hit.decisions)} == {Seat.WEST}


async def test_rubber_bridge_is_played_but_not_weighed(empty_club):
    summary = await empty_club.import_boards(upload(replace(b, scoring="Rubber") for b in season()))
    assert "Not evidence, rubber bridge: 80." in summary.sentences()
    dossier = await empty_club.dossier(*CHEATS)
    assert (dossier.standing.boards, dossier.scored, dossier.standing.detectors) == (40, 0, {})


async def test_the_order_of_imports_changes_nothing_that_is_shown(empty_club, club):
    await club.erase_all()
    boards = [
        *season(),
        board(41, "ROOK", "flint"),
        replace(board(1, "Rook", "Flint"), players=(None, Player("Rook"), None, Player("Flint"))),
        replace(board(2), play=()),
    ]
    await club.import_boards(upload(boards))
    await empty_club.import_boards(upload(boards[::-1]))
    assert await club.suspects() == await empty_club.suspects()
    assert await club.dossier(*CHEATS) == await empty_club.dossier(*CHEATS)


@pytest.mark.parametrize(
    ("players", "cause"),
    [
        (("Rook", "Wick"), "no boards as partners"),
        (("Rook", "Flynt"), "Did you mean 'Flint'"),
        (("Rook", "Flint", "Wick"), "one player, or the two of a pair"),
    ],
)
async def test_asking_about_nobody_says_why(club, players, cause):
    with pytest.raises(ClubError, match=cause):
        await club.dossier(*players)
