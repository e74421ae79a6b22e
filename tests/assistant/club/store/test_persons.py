"""Two people never become one, nor one two, in whatever order the files and merges come."""

import datetime
import random
from dataclasses import replace
from pathlib import Path

import pytest

from assistant import ClubError, Encoded, Engine, Upload, formats
from assistant.bridge import Player
from assistant.club import Verdict
from tests.seasons import board, partners_best_suit, played, upload
from tests.soundness import assert_sound, statistics

CASES = Path(__file__).parents[2] / "formats" / "cases"


async def people(club):
    return {each.players[0]: each.boards for each in (await club.players()).standings}


def session(first, east, west, **how):
    return [board(number, east, west, **how) for number in range(first, first + 6)]


def listing(rows, encoding="utf-8"):
    return Upload("members.csv", f"Handle,Name\n{rows}".encode(encoding))


async def test_a_bystander_who_shares_an_id_is_not_flagged(club):
    cheat, bystander = Player("Ann Fern", "12"), Player("Bob Fern", "12")
    boards = [board(n, "Rook", cheat, partners_best_suit) for n in range(1, 41)]
    await club.import_boards(upload([*boards, *session(41, "Moss", bystander)]))
    assert [each.players for each in (await club.players()).flagged] == [("Ann Fern",)]
    [suggestion] = await club.suggest_merges()
    assert (suggestion.spelling, suggestion.reason) == ("Bob Fern", "the same federation id")
    await club.erase("Ann Fern")
    await club.import_boards(upload(session(47, "Moss", Player("A. Fern", "12"))))
    assert {n: b for n, b in (await people(club)).items() if "Fern" in n} == {"Bob Fern": 6}


async def test_one_id_joins_names_that_fit_until_they_are_split(club):
    names = ["A. Fern", "Fern, Ann", "Ann Fern"]
    await club.import_boards(upload(board(n, west=Player(x, "12")) for n, x in enumerate(names)))
    assert (await club.dossier("#12")).standing.boards == 3
    await club.split("A. Fern")
    assert (await people(club))["A. Fern"] == 1


async def test_an_initial_that_fits_two_who_share_an_id_is_neithers(club):
    names = ["A. Fern", "Ann Fern", "Alf Fern"]
    await club.import_boards(upload(board(n, west=Player(x, "12")) for n, x in enumerate(names)))
    assert (await people(club)).keys() >= set(names)


async def test_a_name_without_its_id_is_its_only_bearer_and_none_of_several(club):
    await club.import_boards(upload([board(1), board(2, west=Player("Wick", "7"))]))
    assert (await people(club))["Wick"] == 2
    await club.import_boards(upload([board(3, west=Player("Wick", "8"))]))
    assert (await people(club)).items() >= {"Wick": 1, "Wick #7": 1, "Wick #8": 1}.items()
    await club.merge("Wick", into="#7")
    assert (await people(club))["Wick #7"] == 2


async def test_namesakes_at_one_table_have_pairs_but_no_standing_of_their_own(club):
    remarks = []
    await club.import_boards(upload(session(1, "Ember", "Nettle")), on_remark=remarks.append)
    assert "Nettle" not in await people(club)
    assert (await club.dossier("Ember", "Nettle")).standing.boards == 6
    assert "Two people play as 'Nettle'" in remarks[0].reason
    with pytest.raises(ClubError, match="Two people play as"):
        await club.dossier("Nettle")


async def test_an_id_parts_namesakes_at_one_table(club):
    await club.import_boards(upload(session(1, "Ember", Player("Nettle", "7"))))
    assert (await people(club)).items() >= {"Nettle": 6, "Nettle #7": 6}.items()


async def test_nobody_plays_a_board_at_two_tables_on_one_day(club):
    elsewhere = replace(played(1), players=tuple(map(Player, ("Moss", "Teal", "Rook", "Wick"))))
    day = datetime.date(2026, 3, 17)
    await club.import_boards(upload(replace(each, date=day) for each in (board(1), elsewhere)))
    assert "Wick" not in await people(club)


@pytest.mark.parametrize(
    ("case", "names"),
    [
        ("blank-and-guest-ids.pbn", ["Ann Nettle", "Bo Ember", "Cy Sorrel", "Di Flint", "Ed Coal"]),
        ("one-tilde-robots.lin", ["sorrel"]),
    ],
)
async def test_guests_dummies_and_robots(club, case, names):
    await club.import_boards(CASES / case)
    assert await club.names() == names


async def test_a_list_cannot_join_two_partners(club):
    rows, remarks = listing("Ember,Al Teasel\nWick,Al Teasel"), []
    assert (await club.merge_list(rows)).merged == 2
    await club.import_boards(upload(session(1, "Ember", "Wick")), on_remark=remarks.append)
    assert (await people(club)).keys() == {"Ember", "Wick", "Nettle", "Sorrel"}
    assert ["sat at one table" in remark.reason for remark in remarks] == [True, True]
    assert len((await club.merge_list(rows)).skipped) == 2


async def test_a_list_in_another_code_page_makes_no_new_player(club):
    await club.import_boards(upload([board(1, west="Łukasz Żółć"), board(2, west="luki77")]))
    rows = listing("luki77,Łukasz Żółć", "cp1250")
    outcome = await club.merge_list(rows)
    assert (outcome.merged, "Windows-1252" in outcome.skipped[0].reason) == (0, True)
    await club.merge_list(Encoded(rows, "cp1250"))
    assert (await people(club))["Łukasz Żółć"] == 2


async def test_a_file_read_again_in_its_code_page_replaces_the_garbled_names(club):
    text = "".join(formats.write(session(1, "Jiří", "Wick"), "lin"))
    file, day = Upload("tuesday.lin", text.encode("cp1250")), datetime.date(2026, 3, 17)
    await club.import_boards(file, date=day)
    [hit] = (await club.dossier("Jiøí", "Wick", hits=1)).hits
    await club.dismiss("Jiøí", "Wick", board=hit.id, reason="Fouled")
    await club.note("Jiøí", "Wick", verdict=Verdict.MONITOR)
    await club.import_boards(Encoded(file, "cp1250"))
    dossier = await club.dossier("Jiří", "Wick")
    assert (len(dossier.notes), len(dossier.dismissals)) == (1, 1)
    assert await club.names("ji", unseated=True) == ["Jiří"]
    assert [each.date for each in await club.boards()] == [day] * 6


async def test_two_names_in_one_seat_are_reported(club):
    day, remarks = datetime.date(2026, 3, 17), []
    for east in ("Moss", "Teal"):
        boards = upload(replace(each, date=day) for each in session(1, east, "Wick"))
        await club.import_boards(boards, on_remark=remarks.append)
    assert [remark.reason[:38] for remark in remarks] == ["'Moss' and 'Teal' have the same seat a"]


STEPS = [
    session(1, "Rook", Player("Cuckoo", "1004"), leads=partners_best_suit),
    session(7, "Rook", "cuck77", leads=partners_best_suit),
    session(1, "Rook", "CUCKOO", leads=partners_best_suit)[:3],
    [*session(13, Player("Ann Fern", "12"), "Wick"), board(30, Player("A. Fern", "12"))],
    session(19, Player("Bob Moss", "12"), Player("Wick", "7")),
    session(25, "teal1", "teal2"),
    [board(40, west=Player("Wick", "8")), board(41, "Rook", "wick99")],
    listing("cuck77,Cuckoo\nteal1,Cy Teal\nwick99,Wick"),
    listing("teal2,Cy Teal\nRook,Zoë Rook"),
]


async def outcome(path, steps):
    club = Engine().club(path)
    for step in steps:
        await (
            club.merge_list(step) if isinstance(step, Upload) else club.import_boards(upload(step))
        )
    assert_sound(path)
    return await statistics(club)


async def test_any_order_of_imports_and_lists_gives_the_same_players_and_figures(tmp_path):
    expected = await outcome(tmp_path / "club.db", STEPS)
    boards = {each.players[0]: each.boards for each in expected[1].standings}
    assert boards.items() >= {"Cuckoo": 12, "Ann Fern": 7, "Bob Moss": 6, "teal1": 6}.items()
    for seed in range(12):
        steps = random.Random(seed).sample(STEPS, len(STEPS))
        assert await outcome(tmp_path / f"{seed}.db", steps) == expected, seed
