import sqlite3
from contextlib import closing

import pytest

from assistant import KibitzError
from assistant.system import files


def test_a_draft_that_fails_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "case.html"
    files.write_private(path, "old\r\n")
    with pytest.raises(KibitzError, match="cannot be written: No space"), files.draft(path):
        raise OSError(28, "No space left on device")
    assert [(file, file.read_bytes()) for file in tmp_path.iterdir()] == [(path, b"old\r\n")]


def test_unfinished_drafts_can_be_discarded_from_outside(tmp_path):
    with pytest.raises(KibitzError), files.draft(tmp_path / "copy.db") as partial:  # noqa: PT012
        assert partial.exists()
        files.discard_drafts()
        assert not partial.exists()


@pytest.mark.parametrize("name", ["club.db", "club.db-wal", "club.db-shm"])
def test_no_part_of_a_database_in_use_is_replaced(tmp_path, name):
    with closing(sqlite3.connect(tmp_path / "club.db")) as db:
        db.executescript("PRAGMA journal_mode = WAL; CREATE TABLE boards (number)")
        with pytest.raises(KibitzError, match="another database"):
            files.write_private(tmp_path / name, "")
