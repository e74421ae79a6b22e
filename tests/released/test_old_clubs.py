"""What each release stored opens whole. The dumps beside this are never edited."""

import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from assistant import Engine
from assistant.club import Verdict
from assistant.collusion.reports import Agreements
from assistant.human.systems import System
from tests.released.keep import BOARDS, DAY, NOON, PAIR, SETUP
from tests.seasons import upload
from tests.soundness import assert_sound

DUMPS = sorted(Path(__file__).parent.glob("club-*.sql"))


@pytest.fixture(params=DUMPS, ids=lambda path: path.stem)
def club(request, tmp_path):
    path = tmp_path / "club.db"
    with closing(sqlite3.connect(path)) as db:
        db.executescript(request.param.read_text(encoding="utf-8"))
    yield Engine().club(path)
    assert_sound(path)


def without_sorrel(board):
    return replace(board, players=(*board.players[:2], None, board.players[3]), date=DAY)


async def test_its_records_are_whole_and_known_again(club):
    assert set(await club.boards()) == set(map(without_sorrel, BOARDS))
    summary = await club.import_boards(upload(BOARDS))
    assert (summary.known, await club.names("Sorrel")) == (len(BOARDS), [])


async def test_its_directors_notes_stand(club):
    dossier = await club.dossier(*PAIR, hits=7, misses=7)
    assert (dossier.standing.boards, dossier.unadjusted.boards) == (6, 7)
    assert dossier.spellings == ("rook77",)
    assert dossier.agreements == Agreements("Precision", "odd-even")
    assert [each.reason for each in dossier.dismissals] == ["Misclicked"]
    assert [(note.verdict, note.text) for note in dossier.notes] == [
        ("monitor", "Ask again in May")
    ]
    [review] = dossier.blind_reviews
    assert [each.place for each in review.boards if each.committee] == [2]


async def test_a_dismissal_outlasts_a_new_copy_of_its_board(club):
    [old] = await club.imports()
    await club.import_boards(upload([replace(each, event="Cup") for each in BOARDS]))
    await club.withdraw(old.number)
    dossier = await club.dossier(*PAIR)
    assert (dossier.events, len(dossier.dismissals)) == (("Cup",), 1)


async def test_its_next_digest_starts_from_the_last(club):
    digest = await club.digest("app")
    assert (digest.since, digest.new_boards, digest.boards) == (NOON, 0, len(BOARDS))


async def test_its_server_remembers(club):
    server = Engine().server(club.path)
    assert await server.setup() == SETUP
    assert [post.kind for post in await server.outbox.posts()] == ["digest"]
    assert [entry.names for entry in await server.log.latest(5)] == [PAIR]
    board, _ = await server.saved_boards.board(await server.saved_boards.current(4))
    assert board.deal == BOARDS[0].deal


@pytest.mark.parametrize("club", DUMPS[:1], indirect=True)
async def test_the_first_catches_up_with_the_solver(club):
    await club.vouch(1, solve=False)
    assert (await club.suspects()).unsolved == len(BOARDS)
    assert (await club.import_boards(upload(BOARDS))).unsolved == 0


async def test_its_verdicts_are_cases(club):
    [case] = [each for each in await club.cases() if set(each.players) != {"Ember", "Wick"}]
    assert (set(case.players), case.status, case.verdict) == (set(PAIR), "open", "monitor")
    assert [(step.text, step.boards) for step in case.history] == [("Ask again in May", 7)]
    assert (await club.note(*PAIR, verdict=Verdict.CLEARED)).status == "closed"


@pytest.mark.parametrize("club", DUMPS[1:], indirect=True)
async def test_the_later_ones_keep_their_complaints_and_their_system(club):
    history = (await club.case("Ember", "Wick")).history
    assert [(step.date, step.kind, step.author, step.text) for step in history] == [
        (DAY, "complaint", "Nettle", "A slow pass"),
        (DAY, "reply", "Wick", "I was counting"),
    ]
    assert await Engine().server(club.path).system() is System.ACOL
