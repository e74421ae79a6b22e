"""What must be true of a club, whatever has happened to it."""

import sqlite3
from contextlib import closing
from dataclasses import replace


def execute(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


def assert_sound(path):
    assert execute(path, "pragma integrity_check") == [("ok",)]
    assert execute(path, "pragma foreign_key_check") == []


async def statistics(club):
    """Every figure of every pair and player, and every record."""
    records = {replace(board, date=None) for board in await club.boards()}
    return await club.suspects(), await club.players(), records


def beside(path):
    """The contents of a club's file and of SQLite's side files."""
    return {file.name: file.read_bytes() for file in path.parent.glob(f"{path.name}*")}


def make_newer(path):
    execute(path, "insert into _sqlite_migrations values (99, 'kibitz', 'later', '')")


def make_foreign(path):
    """Another program's database, which it left in the middle of a write."""
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript("pragma journal_mode = wal; create table members (name)")
        left = {name: (path.parent / name).read_bytes() for name in beside(path)}
    for name, content in left.items():
        (path.parent / name).write_bytes(content)
