"""The app, the bot and the command line on one club. It lies here for the simulated server."""

import asyncio
import os
import shutil
import sqlite3
import sys
from contextlib import closing
from subprocess import PIPE

import pytest
from click.testing import CliRunner

from assistant import Engine
from assistant.club.facade import Club
from bots import client
from bots.main import TOKEN, kibitz_bot
from tests import seasons
from tests.bots.reading import whispered
from tests.soundness import assert_sound, beside, make_foreign, make_newer, statistics
from tests.tui.app.conftest import no_solver, quick  # noqa: F401 (fixtures)
from tests.tui.app.piloting import using

pytestmark = pytest.mark.usefixtures("no_solver")

UNREADABLE = '{"hands": 7}\n'


def kibitz(*words):
    program = sys.executable, "-c", "from tui.cli.main import kibitz; kibitz()"
    return asyncio.create_subprocess_exec(*program, *words, stdout=PIPE, stderr=PIPE)


async def test_all_three_import_at_once(server, tmp_path, monkeypatch):
    """Their files overlap. The write lock is held until each has remarked on its first line."""
    boards = seasons.season()[::2]
    for name, part in (("app", boards[:25]), ("script", boards[15:])):
        (tmp_path / name).write_text(UNREADABLE + seasons.text(part), encoding="utf-8")
    file = "bot", (UNREADABLE + seasons.text(boards[::3])).encode()
    await server.set_up(director_role=server.directors)
    import_boards, started = Club.import_boards, asyncio.Queue()

    def watched(club, *sources, on_remark, **options):
        if not blocker.in_transaction:
            blocker.execute("begin immediate")
        return import_boards(club, *sources, on_remark=started.put_nowait, **options)

    monkeypatch.setattr(Club, "import_boards", watched)
    with closing(sqlite3.connect(server.path, isolation_level=None)) as blocker:
        async with using(tmp_path / "app", server.path) as user, asyncio.timeout(120):
            await user.press("3", "i")
            bot = asyncio.create_task(server.direct("director import", file=file))
            await started.get()
            script = await kibitz("import", tmp_path / "script", "--db", server.path)
            await user.pilot.press("enter")
            await started.get()
            await script.stderr.readuntil(b"line 1")
            blocker.rollback()

            assert b"Read 25 boards" in (await script.communicate())[0]
            assert "Read 14 boards" in whispered(await bot)
            await user.waits_for("Read 25 boards")

    monkeypatch.undo()
    assert_sound(server.path)
    alone = Engine().club(tmp_path / "alone.db")
    await alone.import_boards(seasons.upload(boards))
    assert await statistics(Engine().club(server.path)) == await statistics(alone)


@pytest.mark.parametrize("reason", ["newer Kibitz", "not a Kibitz club file"])
async def test_all_three_leave_a_newer_or_foreign_file_untouched(
    server, season_file, reason, caplog
):
    if reason == "newer Kibitz":
        shutil.copy(season_file, server.path)
        make_newer(server.path)
    else:
        make_foreign(server.path)
    before = beside(server.path)

    script = await kibitz("erase-club", "--yes", "--db", server.path)
    assert reason in (await script.communicate())[1].decode()
    async with using(club=server.path) as user:
        await user.press("3")
        assert reason in " ".join(user.sees.split())
    assert "went wrong" in whispered(await server.set_up(director_role=server.directors))
    assert reason in caplog.text
    caplog.clear()
    assert beside(server.path) == before


@pytest.mark.skipif(os.name == "nt", reason="on Windows, the folder above decides who may read")
def test_the_bots_folder_is_private(kibitz_home, monkeypatch):
    monkeypatch.setattr(client, "run", lambda *_: None)
    assert CliRunner().invoke(kibitz_bot, env={TOKEN: "made-up"}).exit_code == 0
    assert (kibitz_home / "servers").stat().st_mode & 0o777 == 0o700
