import json
import os
from dataclasses import replace

import pytest

from assistant import ClubError, Engine, UnreadableError, Upload
from assistant.bridge import Alert, Player, Seat
from assistant.club.results.dossiers import Verdict
from assistant.club.store import erasure
from assistant.club.store.entries import Entry
from assistant.club.store.opening import open_club
from assistant.collusion.reports import Agreements
from tests.seasons import board, upload

CHEATS = ("Flint", "Rook")


def traces(club):
    return b"".join(
        file.read_bytes().lower() for file in club.path.parent.glob(f"{club.path.name}*")
    )


async def test_likely_spellings_are_suggested_and_two_people_are_not(empty_club):
    pairs = [
        ("Renée Moss", "Ember"),
        ("MOSS, Renee", "Wick"),
        ("heron", "Ember"),
        ("heron77", "Wick"),
        ("Ann Bracken", "Ember"),
        ("A. Bracken", "Ember"),
        ("Larkspur", "Ember"),
        ("Larksupr", "Ember"),
        ("Plover", "Ember"),
        ("Clover", "Wick"),  # a letter apart, but nothing else in common
        ("finch1", "finch2"),
        ("al1", "Ember"),
        ("al2", "Wick"),
        (Player("Tern", "1"), "Ember"),
        (Player("Tern", "2"), "Ember"),
    ]
    same_deal = [board(50, "swift1", "Ember"), board(50, "swift2", "Wick")]
    await empty_club.import_boards(
        upload([*(board(n, *p) for n, p in enumerate(pairs)), *same_deal])
    )
    suggestions = await empty_club.suggest_merges()
    assert [{each.spelling, each.name} for each in suggestions] == [
        {"Renée Moss", "MOSS, Renee"},
        {"heron", "heron77"},
        {"Ann Bracken", "A. Bracken"},
        {"Larkspur", "Larksupr"},
    ]
    for each in suggestions:
        await empty_club.merge(each.spelling, into=each.name)
    assert await empty_club.suggest_merges() == []


async def test_a_record_that_comes_again_with_ids_leaves_one_of_each_player(empty_club):
    await empty_club.import_boards(upload([board(1), board(1, west=Player("Wick", "7"))]))
    assert (await empty_club.suggest_merges(), len(await empty_club.names("wick"))) == ([], 1)


@pytest.mark.parametrize(
    "content",
    [
        "rook,Zoë Rook\nflint,Bo Flint".encode(),
        "Zoë Rook;rook\nBo Flint;flint".encode(),
        "\ufeffName,BBO username\r\nZoë Rook,rook\r\n,\r\nBo Flint,flint\r\n".encode(),
        "sep=;\nFirst name;Surname;Handle\nZoë;Rook;rook\nBo;Flint;flint;\nAl;Fern".encode(
            "cp1252"
        ),
        'Members\nBBO name\tFull name\n"rook"\t"Zoë Rook"\nflint\tBo Flint\n'.encode("utf-16"),
    ],
)
async def test_a_list_of_handles_is_read_as_people_save_it(club, content):
    outcome = await club.merge_list(Upload("members.csv", content))
    assert (outcome.merged, outcome.skipped) == (2, ())
    assert (await club.suspects()).standings[0].players == ("Bo Flint", "Zoë Rook")
    assert (await club.merge_list(Upload("members.csv", content))).known == 2


async def test_a_lists_bad_rows_cost_only_themselves(club):
    await club.erase("Ember")
    rows = "rook,Zoë Rook\nsorrel,Rook\nGiB,Al Teasel\nember,Al Teasel\nwick,\nnewcomer,Flint"
    outcome = await club.merge_list(Upload("members.csv", rows.encode()))
    assert (outcome.merged, [row.place.line for row in outcome.skipped]) == (2, [2, 3, 4, 5])
    assert await club.names("teasel", unseated=True) == []
    await club.import_boards(upload([board(99, "Rook", "Newcomer")]))
    assert (await club.dossier(*CHEATS)).standing.boards == 81


async def test_a_handle_that_two_members_share_is_neithers(club):
    rows = b"rook,Al Teasel\nROOK,Bo Teasel\nwick,Cy Wick\nwick,cy wick"
    outcome = await club.merge_list(Upload("members.csv", rows))
    assert (outcome.merged, [row.place.line for row in outcome.skipped]) == (1, [1, 2])
    assert (await club.suspects()).standings[0].players == CHEATS


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"PK\3\4", "save it as CSV"),
        (b"a,b,c\n1,2,3", "Handle and Name"),
        (b"", "Handle and Name"),
        (b"Name,Email\nRook,rook@example.org", "Handle and Name"),
        (b"First name,Surname\nRook,Teasel", "Handle and Name"),
    ],
)
async def test_what_is_no_list_says_so(club, content, cause):
    with pytest.raises(UnreadableError, match=cause):
        await club.merge_list(Upload("members.csv", content))


async def test_names_complete_from_their_start_first(club, empty_club):
    assert await club.names("R") == ["Rook", "Ember", "Sorrel"]
    assert await club.names("", limit=2) == ["Ember", "Flint"]
    assert await club.names("%") == await empty_club.names() == []


async def test_a_history_is_the_latest_boards_with_the_other_tables(club):
    await club.import_boards(upload([board(99, "~~robot", "flint99")]))
    await club.merge("flint99", into="Flint")
    history = await club.history("flint", limit=5)
    assert (history.name, history.total) == ("Flint", 81)
    assert [each.board.number for each in history.played] == ["99", "49", "59", "69", "79"]
    assert {each.board.players[each.seat].name for each in history.played} == {"Flint"}
    [other] = history.played[1].others
    assert (other.number, other.players[Seat.WEST].name) == ("49", "Wick")
    assert await club.events() == ["Öster Pairs", "Spring Teams"]


async def test_an_export_has_all_of_one_players_and_nothing_of_others(club):
    await club.note(*CHEATS, verdict=Verdict.MONITOR, text="Until May")
    text = await club.export("flint")
    exported = json.loads(text)
    assert len(exported["boards"]) == 80
    pair = next(each for each in exported["standings"] if each["players"] == [*CHEATS])
    assert pair["evidence"] == (await club.dossier(*CHEATS)).standing.evidence
    assert pair["notes"][0]["verdict"] == "monitor"
    assert not any(word in text for word in ("Ember", "Wick", "Nettle", "May"))


async def test_erasing_reaches_every_note_and_title(club):
    named = board(99, "Rook", "Flint")
    auction = replace(named.auction, alerts=(Alert(0, "ask FLINT"),))
    boards = [replace(named, event="Flint v Nettle", auction=auction)]
    await club.import_boards(upload(boards, "flint_hands.lin"))
    [hit] = (await club.dossier(*CHEATS, hits=1)).hits
    await club.dismiss(*CHEATS, board=hit.id, reason="Misclicked")
    await club.note(*CHEATS, verdict=Verdict.UPHELD, text="Confessed")
    await club.declare(*CHEATS, Agreements("Moscito"))
    await club.note("Ember", "Wick", verdict=Verdict.CLEARED, text="Flint accused them")
    await club.unblind((await club.blind_file(*CHEATS)).number, [1])
    await club.delivered((await club.digest("secretary")).mark.token)

    await club.erase("Flint")
    assert (await club.import_boards(upload(boards))).known == 1
    assert b"flint" not in traces(club)
    await club.erase("Rook")
    assert [w for w in (b"misclicked", b"confessed", b"moscito") if w in traces(club)] == []
    assert (await club.dossier("Ember", "Wick")).notes[0].text == "(erased) accused them"
    with pytest.raises(ClubError, match="no blind file"):
        await club.unblind(1, [])


async def test_erasing_reaches_other_tables_titles_now_and_in_later_imports(empty_club):
    def match(number, title):
        tables = board(number, "Rook", "Zoë Flint"), board(number)
        return [replace(table, event=title) for table in tables]

    first = upload(match(1, "ZOË FLINT v Nettle"))
    await empty_club.import_boards(first)
    before = (await empty_club.dossier("Ember", "Wick")).standing
    assert await empty_club.erase("Zoë Flint") == 1
    assert (await empty_club.dossier("Ember", "Wick")).standing == before
    assert (await empty_club.import_boards(first)).known == 2
    await empty_club.import_boards(upload(match(2, "Flint, Zoe\u0308: Cup"), "ZoëFlint_2.lin"))
    assert await empty_club.events() == ["(erased): Cup", "(erased) v Nettle"]
    assert (await empty_club.imports())[-1].source == "(erased)_2.lin"
    assert b"flint" not in traces(empty_club)


async def test_erasing_changes_nobodys_methods(empty_club):
    echo, theirs = Agreements("Smith's Acol", "Smith echo"), board(1)
    auction = replace(theirs.auction, alerts=(Alert(0, "Smith's notrump"),))
    await empty_club.import_boards(upload([replace(theirs, auction=auction), board(2, "Smith")]))
    await empty_club.declare("Ember", "Wick", echo)
    await empty_club.declare("Nettle", "Sorrel", replace(echo, carding=""))
    await empty_club.erase("Smith")
    assert (await empty_club.boards())[0].auction == auction
    assert (await empty_club.dossier("Ember", "Wick")).agreements == echo
    assert (await empty_club.dossier("Nettle", "Sorrel")).agreements.system == "(erased)'s Acol"


async def test_erasing_finds_a_name_that_was_entered_with_anothers_id(empty_club):
    seated = [Player("Bob Moss", "12"), Player("Ann Fern", "12"), "Ann Fern"]
    await empty_club.import_boards(upload(board(n, west=each) for n, each in enumerate(seated)))
    assert await empty_club.erase("Ann Fern") == 2
    assert b"fern" not in traces(empty_club)
    assert (await empty_club.dossier("Bob Moss")).standing.boards == 1


async def test_erasing_covers_every_spelling_that_an_id_came_with(empty_club):
    spelt = [board(n, west=Player(name, "7")) for n, name in enumerate(["Ann Fern", "A. Fern"])]
    await empty_club.import_boards(upload(spelt))
    await empty_club.erase("#7")
    await empty_club.import_boards(upload([board(3, west="A. Fern")]))
    assert b"fern" not in traces(empty_club)


async def test_an_erasure_during_an_import_holds(club, monkeypatch):
    entry_of, waiting = Entry.of, ["Flint"]

    def erasing_meanwhile(*scored):
        if waiting:
            with open_club(club.path) as db:
                erasure.erase(db, waiting.pop())
        return entry_of(*scored)

    monkeypatch.setattr(Entry, "of", erasing_meanwhile)
    await club.import_boards(upload([board(99, *CHEATS)]))
    assert await club.names("flint", unseated=True) == []


async def test_a_namesake_whom_erasing_would_take_counts_as_flagged(club):
    await club.import_boards(upload([board(99, "Moss", Player("Rook", "7"))]))
    assert [await club.is_flagged(name) for name in ("#7", "Moss")] == [True, False]


async def test_a_backup_outlives_the_erasing_of_the_whole_club(club, tmp_path):
    before, copy = await club.suspects(), Engine().club(tmp_path / "backup.db")
    await club.backup(copy.path)
    with pytest.raises(ClubError, match="already exists"):
        await club.backup(club.path)
    await club.erase_all()
    assert ((await club.suspects()).standings, await club.imports()) == ((), [])
    assert [word for word in (b"flint", b"spring") if word in traces(club)] == []
    assert await copy.suspects() == before
    assert os.name == "nt" or copy.path.stat().st_mode & 0o077 == 0
