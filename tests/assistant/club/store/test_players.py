from dataclasses import replace

import pytest

from assistant import AmbiguousError, ClubError
from assistant.bridge import Player
from tests.seasons import board, season, upload


async def pairs(club):
    report = await club.suspects()
    return {p.players: p.boards for p in report.standings if "Nettle" not in p.players}


async def leaders(club):
    return {p.players[0] for p in (await club.players()).standings if "lead" in p.detectors}


@pytest.mark.parametrize("partner", ["~~M123", "GiB", "East", None])
async def test_a_robot_or_nobody_makes_no_pair(club, partner):
    await club.import_boards(upload([board(1, east=partner)]))
    assert (await pairs(club), await leaders(club)) == ({}, set())


async def test_one_name_in_both_seats_is_a_pair_but_never_a_player(club):
    await club.import_boards(upload(season(cheats=("Rook", "rook"))))
    assert [pair.players for pair in (await club.suspects()).flagged] == [("Rook", "Rook")]
    assert await leaders(club) == {"Wick"}


async def test_a_pair_without_seats_has_evidence_but_its_players_have_none(club):
    await club.import_boards(upload([replace(each, seats_known=False) for each in season()]))
    assert len((await club.suspects()).flagged) == 1
    assert await leaders(club) == set()


async def test_a_player_counts_a_deal_once_however_partner_is_spelt(club):
    await club.import_boards(upload(season()))
    once = (await club.players()).standings[0]
    await club.import_boards(upload(season(cheats=("rook77", "Flint"))))
    assert (await club.players()).standings[0] == (await club.dossier("Flint")).standing == once


async def test_namesakes_are_told_apart_by_their_ids(club):
    await club.import_boards(upload([board(n, west=Player("Wick", f"{n}0")) for n in (1, 2)]))
    assert await pairs(club) == {("Ember", "Wick #10"): 1, ("Ember", "Wick #20"): 1}
    with pytest.raises(AmbiguousError, match="say #10 or #20"):
        await club.erase("wick")
    await club.merge("Wick #20", into="#10")
    assert await pairs(club) == {("Ember", "Wick"): 2}


async def test_a_merge_applies_to_later_imports_and_can_be_undone(club):
    await club.import_boards(upload([board(1), board(2, west="wick77"), board(3, west="W. Wick")]))
    await club.merge("wick77", into="W. Wick")
    await club.merge("W. Wick", into="wick")
    await club.import_boards(upload([board(4, west="wick77")]))
    assert await pairs(club) == {("Ember", "Wick"): 4}
    await club.split("wick77")
    assert await pairs(club) == {("Ember", "Wick"): 2, ("Ember", "wick77"): 2}


async def test_mistaken_requests_say_what_is_wrong(club):
    await club.import_boards(upload([board(1)]))
    with pytest.raises(ClubError, match="no player called 'Moss'"):
        await club.merge("Moss", into="Wick")
    with pytest.raises(ClubError, match="already one player"):
        await club.merge("wick", into="Wick")
    for partner_or_opponent in ("Ember", "Nettle"):
        with pytest.raises(ClubError, match="sat at one table"):
            await club.merge(partner_or_opponent, into="Wick")
    with pytest.raises(ClubError, match="has not been merged"):
        await club.split("Wick")


async def test_an_erased_player_leaves_no_trace_and_stays_erased(club):
    boards = upload([*season(), board(41, "Rook", "flint99")])
    await club.import_boards(boards)
    await club.merge("flint99", into="Flint")
    assert await club.erase("Flint") == 41
    assert (await club.import_boards(boards)).new == 0
    assert await pairs(club) == {("Ember", "Wick"): 40}
    assert len(await club.boards()) == 81
    for file in club.path.parent.glob("club.db*"):
        assert b"flint" not in file.read_bytes().lower()


async def test_each_merge_in_a_chain_can_be_undone_on_its_own(club):
    await club.import_boards(
        upload([board(n, west=name) for n, name in enumerate(["aa", "bb", "cc"])])
    )
    await club.merge("aa", into="bb")
    with pytest.raises(ClubError, match="split it first"):
        await club.merge("aa", into="cc")
    await club.merge("bb", into="cc")
    await club.split("bb")
    assert await pairs(club) == {("bb", "Ember"): 2, ("cc", "Ember"): 1}


@pytest.mark.parametrize("order", [1, -1])
async def test_erasing_holds_whether_or_not_a_file_gives_the_id(club, order):
    first, second = [board(1, west=Player("Wick", "7")), board(1)][::order]
    await club.import_boards(upload([first]))
    await club.erase("Wick")
    await club.import_boards(upload([second]))
    assert (await pairs(club), len(await club.boards())) == ({}, 1)


async def test_erasing_spares_a_namesake_with_another_id(club):
    await club.import_boards(upload([board(n, west=Player("Wick", f"{n}0")) for n in (1, 2)]))
    await club.erase("#10")
    assert await pairs(club) == {("Ember", "Wick"): 1}


async def test_a_name_that_a_fuller_copy_gave_an_id_is_not_its_own_namesake(club):
    await club.import_boards(upload([board(1), board(1, west=Player("Wick", "7"))]))
    assert ("Ember", "Wick") in [pair.players for pair in (await club.suspects()).standings]
