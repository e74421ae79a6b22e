"""A later copy that contradicts an earlier one corrects it, and no record is lost."""

import datetime
from dataclasses import replace

import pytest

from assistant import Upload
from assistant.bridge import Alert, Player, Seat, Vulnerability
from assistant.club.store import corrections
from assistant.formats import read_auction
from tests.seasons import board, played, text, upload

DAY, NEXT_DAY = datetime.date(2026, 10, 13), datetime.date(2026, 10, 14)
FIRST = replace(
    board(1, west=Player("Wick", "7")),
    date=DAY,
    event="Cup",
    conventions=(None, "Acol"),
    auction=replace(board(1).auction, alerts=(Alert(0, "15-17"),)),
)
CORRECTIONS = {
    "lead": {"play": (min(FIRST.deal[Seat.WEST]),)},
    "date": {"date": NEXT_DAY},
    "title": {"event": "Plate"},
    "number": {"number": "17"},
    "vulnerability": {"vulnerability": Vulnerability.NS},
    "system": {"conventions": (None, "Precision")},
    "alert": {"auction": replace(FIRST.auction, alerts=(Alert(0, "12-14"),))},
    "auction": {"auction": read_auction("1NT P 2NT P 3NT AP", Seat.SOUTH)},
    "id": {"players": (*FIRST.players[:3], Player("Wick", "8"))},
}


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("what", CORRECTIONS)
async def test_a_correction_stands_until_it_is_withdrawn(club, what, order):
    wrong, right = [FIRST, replace(FIRST, **CORRECTIONS[what])][::order]
    await club.import_boards(upload([wrong]))
    summary = await club.import_boards(upload([right]))
    assert (summary.updated, await club.boards()) == (1, [right])
    await club.withdraw(summary.number)
    assert await club.boards() == [wrong]


async def test_a_bare_copy_corrects_the_date_and_keeps_the_play(club):
    await club.import_boards(upload([FIRST]))
    summary = await club.import_boards(upload([replace(FIRST, play=(), date=NEXT_DAY)]))
    assert (summary.updated, await club.boards()) == (1, [replace(FIRST, date=NEXT_DAY)])


async def test_importing_the_old_file_again_says_that_the_correction_stands(club):
    for tricks in (10, 9, 10):
        summary = await club.import_boards(upload([replace(FIRST, tricks=tricks)]))
    assert (summary.known, summary.overruled, await club.boards()) == (1, 1, [FIRST])


async def test_a_date_given_again_is_an_update_that_can_be_withdrawn(club):
    await club.import_boards(upload([board(1)]), date=DAY)
    summary = await club.import_boards(upload([board(1)]), date=NEXT_DAY)
    assert (summary.updated, (await club.boards())[0].date) == (1, NEXT_DAY)
    assert (await club.import_boards(upload([board(1)]))).known == 1
    await club.withdraw(summary.number)
    assert (await club.boards())[0].date == DAY


@pytest.mark.parametrize(
    "name",
    [
        "2026-10-13.lin",
        "pairs_20261013_final.lin",
        "Tuesday 13.10.2026.lin",
        "13 Oct 2026.lin",
        "session 3 2026-10-13.lin",
        "202610131930.lin",
        "club/2026/10/13/a.lin",
        "October 13, 2026.lin",
        "2026_10_13/table 3.lin",
    ],
)
async def test_an_undated_file_takes_the_date_in_its_name(club, name):
    summary = await club.import_boards(upload([board(1)], name))
    assert (summary.dated_by_name, summary.undated, (await club.boards())[0].date) == (1, 0, DAY)


@pytest.mark.parametrize("name", ["pairs.lin", "03-04-2026.lin", "1697212345.lin", "2099-01-01"])
async def test_an_import_says_when_it_has_had_to_take_today(club, name):
    summary = await club.import_boards(upload([board(1)], name))
    assert (summary.undated, (await club.boards())[0].date) == (1, datetime.date.today())
    assert any("Undated" in line for line in summary.sentences())


async def test_tables_without_names_are_all_kept_though_some_agree_in_everything(club):
    nameless = replace(board(1), players=(None,) * 4)
    tables = [replace(nameless, play=(lead,)) for lead in nameless.deal[Seat.WEST]] * 2
    assert (await club.import_boards(upload(tables))).new == 26
    assert (await club.import_boards(upload(tables[::-1]))).known == len(await club.boards()) == 26


async def test_erasing_the_only_names_at_two_like_tables_leaves_two(club):
    alone = (replace(board(1), players=(Player(n), None, None, None)) for n in ("Moss", "Teal"))
    both = upload(alone)
    await club.import_boards(both)
    for name in ("Moss", "Teal"):
        await club.erase(name)
    assert (await club.import_boards(both)).known == len(await club.boards()) == 2


async def test_many_copies_of_one_record_are_compared_once(club, monkeypatch):
    compared, elect = [], corrections.elect
    monkeypatch.setattr(corrections, "elect", lambda b: compared.append(len(b)) or elect(b))
    copies = text(replace(played(1), event=f"Cup {number}") for number in range(60))
    await club.import_boards(Upload("copies.jsonl", copies.encode()))
    assert (compared, [each.event for each in await club.boards()]) == ([60], ["Cup 59"])
