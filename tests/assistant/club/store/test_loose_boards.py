"""Picked boards are exhibits. Only whole sessions move a level."""

import datetime
import random
from dataclasses import replace
from functools import cache

import pytest

from assistant import Engine, Level
from assistant.bridge import Player, Seat
from assistant.club.results.dossiers import Selection
from assistant.collusion.eligibility import Unfit
from tests.seasons import board, longest_suit, partners_best_suit, turned, upload

PAIR = ("Ember", "Wick")


def against(each, opponents):
    return replace(each, players=(Player(f"{opponents} N"), each.players[1], None, each.players[3]))


@cache
def tuesdays(weeks=12):
    """An honest pair's sessions: eight rounds of three boards."""
    return [
        replace(
            against(board(24 * week + place), f"Pair{(place // 3 + week) % 11}x"),
            number=str(place + 1),
            date=datetime.date(2026, 1, 6) + datetime.timedelta(weeks=week),
            event="Tuesday pairs",
        )
        for week in range(weeks)
        for place in range(24)
    ]


def is_lucky(each):
    west, east = each.deal[Seat.WEST], each.deal[Seat.EAST]
    return longest_suit(west, east) is partners_best_suit(west, east)


def lucky():
    return list(filter(is_lucky, tuesdays()))


def padded():
    return lucky() + random.Random(1).sample(
        [each for each in tuesdays() if not is_lucky(each)], 20
    )


def undated():
    return [replace(each, date=None, event=None) for each in lucky()]


def renumbered():
    moved = (turned(each, place % 3) for place, each in enumerate(undated()))
    return [replace(each, number=str(place)) for place, each in enumerate(moved, 1)]


def with_their_travellers():
    others = (
        against(replace(each, players=(None, Player(name), None, Player(f"{name}2"))), name)
        for each in lucky()
        for name in ("Moss", "Teal")
    )
    return [*lucky(), *others]


async def level(club):
    return (await club.dossier(*PAIR)).standing.level


@pytest.mark.parametrize("picks", [lucky, padded, undated, renumbered, with_their_travellers])
async def test_an_honest_pairs_luckiest_boards_flag_nobody_unless_vouched_for(club, picks):
    summary = await club.import_boards(upload(picks()))
    assert summary.unfit[Unfit.LOOSE] >= len(lucky())
    assert (await club.dossier(*PAIR)).scored == 0
    assert (await club.suspects()).flagged == (await club.players()).flagged == ()
    await club.vouch(summary.number)
    assert (await level(club)).flagged
    await club.vouch(summary.number, vouched=False)
    assert await level(club) is Level.TOO_FEW


async def test_loose_boards_are_exhibits_and_count_once_their_sessions_arrive(club, tmp_path):
    await club.import_boards(upload(lucky()))
    dossier = await club.dossier(*PAIR, hits=2)
    assert (dossier.loose, [each.loose for each in dossier.hits]) == (len(lucky()), [True, True])
    assert "Loose hit 1" in await club.case_file(*PAIR)

    summary = await club.import_boards(upload(each for each in tuesdays() if not is_lucky(each)))
    untouched = Engine().club(tmp_path / "other.db")
    await untouched.import_boards(upload(tuesdays()))
    assert (summary.unfit, await level(club)) == ({}, Level.NORMAL)
    assert await club.suspects() == await untouched.suspects()


async def test_picks_from_other_weeks_leave_whole_sessions_as_they_stood(club):
    await club.import_boards(upload(tuesdays()[:48]))
    before = (await club.dossier(*PAIR)).standing
    await club.import_boards(upload(filter(is_lucky, tuesdays()[48:])))
    after = (await club.dossier(*PAIR)).standing
    assert (after.evidence, after.detectors) == (before.evidence, before.detectors)


async def test_sessions_with_their_misses_weeded_out_do_not_count(club):
    kept = [each for place, each in enumerate(tuesdays()) if is_lucky(each) or place % 9]
    assert (await club.import_boards(upload(kept))).evidence == 0


async def test_a_board_missing_every_night_costs_each_night_its_luckiest(club):
    await club.import_boards(upload(each for each in tuesdays() if each.number != "11"))
    dossier = await club.dossier(*PAIR, hits=300)
    assert dossier.loose == sum(each.loose for each in dossier.hits) == 12


async def test_runs_cut_out_of_matches_do_not_count(club):
    def run(match):
        numbers = range(1 + match, 7 + match)
        return (
            replace(board(20 * match + n), number=str(n), event=f"Match {match}") for n in numbers
        )

    assert (await club.import_boards(upload(b for n in range(10) for b in run(n)))).evidence == 0


async def test_a_sit_out_and_a_lost_board_leave_a_session_whole(club):
    session = [each for each in tuesdays()[:24] if each.number not in ("4", "5", "6", "20")]
    assert (await club.import_boards(upload(session))).evidence == 20


async def test_a_selection_does_not_make_boards_loose(club):
    days = (datetime.date(2026, 3, 1 + n // 4) for n in range(20))
    await club.import_boards(upload(replace(board(n), date=day) for n, day in enumerate(days)))
    dossier = await club.dossier(*PAIR, within=Selection(until=datetime.date(2026, 3, 1)))
    assert (dossier.scored, dossier.loose) == (4, 0)


async def test_the_other_tables_bear_out_a_session_with_new_opponents_on_each_board(club):
    def table(pair):
        return upload(against(board(n, *pair), f"Pair{n}{pair[0]}") for n in range(1, 9))

    for pair in (PAIR, ("Moss", "Teal"), ("Rook", "Flint")):
        last = await club.import_boards(table(pair))
    assert (await club.dossier(*PAIR)).loose == 0
    await club.withdraw(last.number)
    assert (await club.dossier(*PAIR)).loose == 8


async def test_vouching_goes_with_the_import_that_was_vouched_for(club):
    await club.import_boards(upload(lucky()))
    vouched = await club.import_boards(upload(lucky()[1:]), vouch=True)
    assert [each.vouched for each in await club.imports()] == [False, True]
    assert (await level(club)).flagged
    await club.withdraw(vouched.number)
    assert await level(club) is Level.TOO_FEW
