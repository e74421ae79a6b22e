import asyncio
import datetime
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from assistant import ClubError, Engine, Level, Upload
from assistant.bridge import Deal, Player, Seat
from assistant.club import importing
from assistant.club.store import imports, recounting
from assistant.club.store.entries import Entry
from assistant.club.store.opening import open_club
from assistant.collusion.eligibility import Unfit
from assistant.collusion.scores import UNSCORED
from assistant.collusion.screen import Screen
from assistant.formats import read_auction
from tests.seasons import board, partners_best_suit, played, season, text, turned, upload


def dump(club):
    with closing(sqlite3.connect(club.path)) as connection:
        return list(connection.iterdump())


async def test_the_cheating_pair_comes_first(club):
    summary = await club.import_boards(upload(season()))
    assert (summary.new, summary.evidence) == (80, 80)
    report = await club.suspects()
    assert report.standings[0].players == ("Flint", "Rook")
    assert {pair.players: (pair.level, pair.boards) for pair in report.standings} == {
        ("Flint", "Rook"): (Level.REVIEW, 40),
        ("Ember", "Wick"): (Level.NORMAL, 40),
        ("Nettle", "Sorrel"): (Level.TOO_FEW, 40),
    }
    assert [player.players for player in (await club.players()).flagged] == [("Flint",)]


async def test_importing_twice_changes_nothing(club):
    await club.import_boards(upload(season()))
    before = dump(club)
    summary = await club.import_boards(upload(season(), "renamed.jsonl"))
    assert (summary.new, summary.updated, summary.known) == (0, 0, 80)
    assert dump(club) == before


async def test_order_and_batching_do_not_matter(club, tmp_path, monkeypatch):
    await club.import_boards(upload(season()))
    monkeypatch.setattr(importing, "_BATCH", 7)
    other = Engine().club(tmp_path / "other.db")
    await asyncio.gather(
        other.import_boards(upload(season()[:29:-1])), other.import_boards(upload(season()[:50]))
    )
    assert await other.suspects() == await club.suspects()


@pytest.mark.parametrize("order", [1, -1])
async def test_the_fuller_copy_wins(club, order):
    full = board(1)
    for copy in [replace(full, play=()), full, replace(full, tricks=None)][::order]:
        await club.import_boards(upload([copy]))
    [kept] = await club.boards()
    assert (kept.play, kept.tricks) == (full.play, 9)


async def test_a_corrected_result_replaces_the_old_until_it_is_withdrawn(club):
    await club.import_boards(upload([board(1)]))
    assert (await club.import_boards(upload([replace(board(1), tricks=8)]))).updated == 1
    await club.import_boards(upload([board(1)]))
    assert [kept.tricks for kept in await club.boards()] == [8]
    await club.withdraw(2)
    assert [kept.tricks for kept in await club.boards()] == [9]


async def test_a_contradictory_copy_never_displaces_a_sound_one(club):
    await club.import_boards(upload([board(1), replace(board(1), tricks=8, sound=False)]))
    assert [(kept.sound, kept.tricks) for kept in await club.boards()] == [(True, 9)]


async def test_a_pair_counts_each_deal_once(club):
    again = replace(board(1), players=(Player("Moss"), Player("WICK"), None, Player("ember")))
    await club.import_boards(upload([board(1), again]), vouch=True)
    [pair] = [pair for pair in (await club.suspects()).standings if "Wick" in pair.players]
    assert (pair.boards, pair.detectors["lead"].decisions) == (1, 1)


@pytest.mark.parametrize("turns", [1, 2])
async def test_a_copy_with_the_table_turned_is_not_counted_again(club, turns):
    await club.import_boards(upload([board(1)]))
    before = await club.suspects(), await club.players()
    assert (await club.import_boards(upload([turned(board(1), turns)]))).new == 1
    assert (await club.suspects(), await club.players()) == before


@pytest.mark.parametrize("turns", range(4))
async def test_of_two_records_of_a_deal_the_one_that_is_evidence_counts(club, turns):
    sound = turned(board(1), turns)
    both = upload([sound, replace(turned(played(1), turns), sound=False)])
    await club.import_boards(both, vouch=True)
    assert (await club.dossier("Ember", "Wick")).standing.detectors["lead"].decisions == 1


async def test_erasing_an_opponent_does_not_change_which_record_counts(club):
    invited = read_auction("1NT P 2NT P 3NT AP", Seat.SOUTH)
    again = [replace(board(n, leads=partners_best_suit), auction=invited) for n in range(1, 13)]
    await club.import_boards(upload([*map(board, range(1, 13)), *again]))
    before = (await club.dossier("Ember", "Wick")).standing
    await club.erase("Nettle")
    assert (await club.dossier("Ember", "Wick")).standing == before


async def test_results_without_cards_are_not_all_one_record(club):
    blind = [replace(board(n), deal=Deal(), auction=None, play=()) for n in (1, 2)]
    summary = await club.import_boards(upload(blind))
    assert (summary.new, summary.unfit) == (2, {Unfit.NO_DEAL: 2})


async def test_withdrawing_keeps_what_another_import_also_brought(club):
    await club.import_boards(upload(season()))
    await club.import_boards(upload(season()[:40]))
    assert await club.withdraw(1) == 40
    assert [each.number for each in await club.imports()] == [2]
    assert len((await club.suspects()).standings) == 2
    assert not any("Flint" in line for line in dump(club))
    with pytest.raises(ClubError, match="no import 1"):
        await club.withdraw(1)


async def test_a_record_without_a_date_takes_its_imports(club):
    spring, summer = datetime.date(2026, 3, 17), datetime.date(2026, 7, 1)
    boards = upload([board(1), replace(board(2), date=spring)])
    await club.import_boards(boards)
    [first] = await club.imports()
    assert [kept.date for kept in await club.boards()] == [first.imported_at.date(), spring]
    await club.import_boards(boards, date=summer)
    assert [kept.date for kept in await club.boards()] == [summer, spring]


async def test_one_bad_board_loses_no_others(club):
    remarks = []
    damaged = text([board(1)]) + '{"hands": {"N": "ZZ"}}\n' + text([board(2)])
    summary = await club.import_boards(Upload("night", damaged.encode()), on_remark=remarks.append)
    assert (summary.new, summary.skipped) == (2, 1)
    assert [str(remark.place) for remark in remarks] == ["night, line 2"]


async def test_nothing_to_import_makes_no_file(club):
    assert (await club.import_boards(Upload("notes", b"Dear members,"))).boards == 0
    assert not club.path.exists()


async def test_an_interrupted_import_is_completed_by_the_next(club, tmp_path, monkeypatch):
    monkeypatch.setattr(importing, "_BATCH", 30)
    with monkeypatch.context() as patch:
        boards, entry_of = iter(range(31)), Entry.of

        def failing(*arguments):
            if next(boards) == 30:
                raise MemoryError
            return entry_of(*arguments)

        patch.setattr(Entry, "of", failing)
        with pytest.raises(MemoryError):
            await club.import_boards(upload(season()))
    assert [pair.boards for pair in (await club.suspects()).standings] == [30, 30]
    assert (await club.import_boards(upload(season()))).new == 50
    undisturbed = Engine().club(tmp_path / "other.db")
    await undisturbed.import_boards(upload(season()))
    assert await club.suspects() == await undisturbed.suspects()


async def test_new_weights_rescore_old_records(club, monkeypatch):
    older = replace(Screen.load(), model="older")
    with monkeypatch.context() as patch:
        patch.setattr(Screen, "load", lambda: older)
        patch.setattr(Screen, "score", lambda _, boards: [UNSCORED] * len(boards))
        await club.import_boards(upload(season()))
        assert (await club.suspects()).screened == 0
    assert [pair.players for pair in (await club.suspects()).flagged] == [("Flint", "Rook")]


async def test_boards_that_the_club_has_are_not_screened_again(club, monkeypatch):
    await club.import_boards(upload(season()[:50]))
    screened, score = [], Screen.score
    monkeypatch.setattr(Screen, "score", lambda *both: screened.extend(both[1]) or score(*both))
    await club.import_boards(upload(season()))
    assert screened == season()[50:]


@pytest.mark.parametrize("recounted", [False, True])
async def test_a_change_made_during_a_recount_is_not_lost(club, monkeypatch, recounted):
    await club.import_boards(upload(season()[:40]))
    judged, waiting = recounting.judged, [1]

    def withdrawing_meanwhile(accounts):
        if waiting:
            with open_club(club.path) as db:
                imports.withdraw(db, waiting.pop())
                if recounted:
                    recounting.refresh(db)
        return judged(accounts)

    monkeypatch.setattr(recounting, "judged", withdrawing_meanwhile)
    await club.import_boards(upload([board(41)]))
    assert [pair.boards for pair in (await club.suspects()).standings] == [1, 1]
