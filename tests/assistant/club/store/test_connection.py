import os
import stat
from pathlib import Path

import pytest

from assistant import ClubError, Engine
from assistant.club.store.opening import open_club
from tests.seasons import board, upload
from tests.soundness import beside, execute, make_foreign, make_newer

posix = pytest.mark.skipif(os.name == "nt", reason="on Windows, the folder decides who may read")


async def assert_refused_untouched(club, reason):
    before = beside(club.path)
    for attempt in (club.suspects, club.erase_all, lambda: club.import_boards(upload([board(2)]))):
        with pytest.raises(ClubError, match=reason):
            await attempt()
    assert beside(club.path) == before


@pytest.mark.parametrize("text", ["\n", "The minutes of the annual meeting. " * 100], ids=len)
async def test_a_file_that_is_no_database_is_refused_untouched(club, text):
    club.path.write_text(text)
    await assert_refused_untouched(club, "not a Kibitz club file")


@pytest.mark.parametrize("statement", ["create table members (name)", "pragma user_version = 7"])
async def test_another_programs_database_is_refused_untouched(club, statement):
    execute(club.path, statement)
    await assert_refused_untouched(club, "not a Kibitz club file")


async def test_another_programs_unfinished_work_is_left_to_it(club):
    make_foreign(club.path)
    assert len(beside(club.path)) == 3
    await assert_refused_untouched(club, "not a Kibitz club file")


async def test_a_newer_releases_club_and_backup_are_refused_untouched(club, tmp_path):
    copy = Engine().club(tmp_path / "copy.db")
    await club.import_boards(upload([board(1)]))
    await club.backup(copy.path)
    for each in (club, copy):
        make_newer(each.path)
        await assert_refused_untouched(each, "newer Kibitz")


async def test_half_a_club_is_called_damaged_and_left_untouched(club):
    await club.import_boards(upload([board(1)]))
    os.truncate(club.path, club.path.stat().st_size // 2)
    await assert_refused_untouched(club, "it is damaged")


@pytest.mark.parametrize("text", [b"Nettle", b"CREATE VIEW"])
async def test_garbled_text_is_called_damage_and_not_quoted(club, text):
    await club.import_boards(upload([board(1)]))
    club.path.write_bytes(club.path.read_bytes().replace(text, text[:-1] + b"\xff"))
    with pytest.raises(ClubError, match=r"it is damaged[\w .,]*$"):
        await club.boards()


async def test_a_read_only_club_says_so_and_gets_no_side_files(club, monkeypatch):
    await club.import_boards(upload([board(1)]))
    monkeypatch.setattr(os, "access", lambda *_: False)  # no permission stops a superuser
    await assert_refused_untouched(club, "is read-only")


async def test_asking_about_a_missing_club_does_not_make_one(club):
    with pytest.raises(ClubError, match="no club at"):
        await club.suspects()
    assert not club.path.exists()


@pytest.mark.parametrize("name", ["club 100%#.db", pytest.param(":memory:", marks=posix)])
async def test_any_name_is_a_files_name(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    club = Engine().club(Path(name))
    await club.import_boards(upload([board(1)]))
    assert len(await club.boards()) == 1


async def test_a_backup_is_never_put_beside_an_old_log(club, tmp_path):
    await club.import_boards(upload([board(1)]))
    (tmp_path / "restored.db-wal").touch()
    with pytest.raises(ClubError, match="-wal already exists"):
        await club.backup(tmp_path / "restored.db")


@posix
@pytest.mark.parametrize("exists", [False, True])
async def test_a_club_and_all_its_files_are_private(tmp_path, exists):
    club, usual = Engine().club(tmp_path / "clubs" / "club.db"), os.umask(0)
    try:
        if exists:
            club.path.parent.mkdir(0o700)
            club.path.touch(0o666)
        await club.import_boards(upload([board(1)]))
        await club.backup(club.path.with_name("copy.db"))
        with open_club(club.path):
            files = [club.path.parent, *club.path.parent.iterdir()]
            modes = {file.name: stat.S_IMODE(file.stat().st_mode) for file in files}
    finally:
        os.umask(usual)
    private = dict.fromkeys(["club.db", "club.db-wal", "club.db-shm", "copy.db"], 0o600)
    assert modes == {"clubs": 0o700, **private}
