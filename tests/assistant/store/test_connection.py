import os
import sqlite3
from contextlib import closing

import pytest

from assistant import ClubError
from tests.seasons import board, upload


def execute(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


async def assert_refused_untouched(club, reason):
    before = club.path.read_bytes()
    with pytest.raises(ClubError, match=reason):
        await club.import_boards(upload([board(2)]))
    assert club.path.read_bytes() == before


async def test_a_file_that_is_no_database_is_refused_untouched(club):
    club.path.write_text("The minutes of the annual meeting. " * 100)
    await assert_refused_untouched(club, "not a Kibitz club file")


async def test_another_programs_database_is_refused_untouched(club):
    execute(club.path, "create table members (name)")
    await assert_refused_untouched(club, "not a Kibitz club file")


async def test_a_newer_releases_club_is_refused_untouched(club):
    await club.import_boards(upload([board(1)]))
    execute(club.path, "insert into _sqlite_migrations values (99, 'kibitz', 'later', '')")
    await assert_refused_untouched(club, "newer Kibitz")


async def test_asking_about_a_missing_club_does_not_make_one(club):
    with pytest.raises(ClubError, match="no club at"):
        await club.suspects()
    assert await club.setting("anything") is None
    assert not club.path.exists()


async def test_a_club_is_private_and_open_to_several_programs(club):
    await club.import_boards(upload([board(1)]))
    assert execute(club.path, "pragma journal_mode") == [("wal",)]
    assert os.name == "nt" or club.path.stat().st_mode & 0o077 == 0
