"""What a player is sent names nobody else, and an erasure takes a name and nothing more."""

import json
from dataclasses import replace

import pytest

from assistant import ClubError
from assistant.bridge import Alert
from assistant.club import importing
from assistant.club.results.dossiers import Audience, Verdict
from assistant.collusion.reports import Agreements
from tests import mishaps
from tests.seasons import board, partners_best_suit, upload
from tests.soundness import beside

CHEATS = ("Flint", "Rook")


def traces(club):
    return b"".join(beside(club.path).values()).lower()


async def test_what_goes_to_a_player_holds_no_other_names(empty_club):
    def talkative(number):
        table = board(number, "Rook", "Flint", partners_best_suit)
        return replace(
            table,
            players=(replace(table.players[0], name="Ann Nettle"), *table.players[1:]),
            auction=replace(table.auction, alerts=(Alert(0, "15-17, sorry ann; Teasel saw it"),)),
            event="Sorrel v Flint",
            conventions=("as Sorrel taught", "as Teasel taught"),
        )

    await empty_club.import_boards(upload([*map(talkative, range(1, 41)), board(1, "Bo Teasel")]))
    await empty_club.note(*CHEATS, verdict=Verdict.REFERRED, text="Mrs Burdock complained")
    [hit] = (await empty_club.dossier(*CHEATS, hits=1)).hits
    await empty_club.dismiss(*CHEATS, board=hit.id, reason="Burdock misheard")
    page = await empty_club.case_file(*CHEATS, audience=Audience.CONCERNED)
    for paper in (page, await empty_club.export("Flint")):
        names = ("nettle", "sorry ann", "sorrel", "teasel", "burdock")
        assert [name for name in names if name in paper.lower()] == []
        assert "15-17" in paper
        assert "v Flint" in paper


@pytest.mark.parametrize(
    ("name", "title", "left"),
    [
        ("王小明", "王小明杯双人赛", "(erased)杯双人赛"),
        ("前田", "第3回前田杯", "第3回(erased)杯"),
        ("김 민수", "김민수배 대회", "(erased)배 대회"),
        ("สมชาย", "ถ้วยสมชาย2026", "ถ้วย(erased)2026"),
        ("Ann Fern", "AnnFernCup2026", "(erased)Cup2026"),
        ("Fern", "Fernando's Cup", "Fernando's Cup"),
    ],
)
async def test_a_name_is_erased_from_a_title_without_spaces(empty_club, name, title, left):
    await empty_club.import_boards(upload([replace(board(1, name), event=title)]))
    await empty_club.erase(name)
    await empty_club.import_boards(upload([replace(board(2), event=title)]))
    assert await empty_club.events() == [left]


async def test_a_title_that_was_corrected_is_erased_too(empty_club):
    await empty_club.import_boards(
        upload([replace(board(1), event="Teasel Cup"), board(2, "Teasel")])
    )
    await empty_club.import_boards(upload([replace(board(1), event="Cup", play=())]))
    await empty_club.erase("Teasel")
    assert b"teasel" not in traces(empty_club)


async def test_notes_can_be_exported_and_erased_after_their_boards_are_withdrawn(club):
    [hit] = (await club.dossier(*CHEATS, hits=1)).hits
    await club.dismiss(*CHEATS, board=hit.id, reason="Flint misclicked, says Mrs Burdock")
    await club.note("Flint", verdict=Verdict.MONITOR)
    await club.withdraw(1)
    own, pair = json.loads(await club.export("Flint"))["standings"]
    assert (own["notes"][0]["verdict"], pair["dismissals"][0]["board"]) == ("monitor", hit.id)
    for name in ("Flint", "Burdock"):
        await club.erase(name)
        assert name.lower().encode() not in traces(club)


async def test_erasing_one_player_leaves_the_case_against_the_partner(club):
    [hit] = (await club.dossier(*CHEATS, hits=1)).hits
    await club.dismiss(*CHEATS, board=hit.id, reason="Misclicked")
    await club.declare(*CHEATS, Agreements("Precision"))
    await club.note(*CHEATS, verdict=Verdict.REFERRED, text="Rook denies it")
    await club.unblind((await club.blind_file(*CHEATS)).number, [1])
    before = await club.dossier("Flint")
    await club.erase("Rook")
    after = await club.dossier("Flint")
    assert after.standing.level.flagged
    assert (after.standing, after.dismissals) == (before.standing, before.dismissals)
    assert [note.text for note in after.notes] == ["With (erased). (erased) denies it"]
    assert len(after.blind_reviews) == 1


async def test_an_erasure_that_a_reader_holds_up_says_so_and_is_finished_later(club, monkeypatch):
    monkeypatch.setattr(importing, "_READERS_SECONDS", 0)
    with mishaps.in_use(club.path) as other:
        await club.import_boards(upload([board(99, "Teasel")]))
        other.execute("begin")
        other.execute("select * from players").fetchall()
        with pytest.raises(ClubError, match="another program is still reading"):
            await club.erase("Teasel")
        other.rollback()
        await club.events()
        assert b"teasel" not in traces(club)
