import asyncio

import pytest

from assistant import ClubError, Upload
from assistant.club import importing
from tests.seasons import season, text, upload


async def test_an_import_apart_tells_and_stores_the_same(club):
    progress, remarks = [], []
    damaged = Upload("night", (text(season()) + "{broken\n").encode())
    summary = await club.import_boards(
        damaged, on_progress=progress.append, on_remark=remarks.append, apart=True
    )
    assert (summary.new, summary.skipped, progress[-1].share, len(remarks)) == (80, 1, 1, 1)
    assert [pair.players for pair in (await club.suspects()).flagged] == [("Flint", "Rook")]


async def test_its_errors_are_ours(club):
    club.path.write_text("Dear members, this is not a club.")
    with pytest.raises(ClubError, match="not a Kibitz club file"):
        await club.import_boards(upload(season()), apart=True)


async def test_cancelling_leaves_no_process_and_a_death_is_explained(club, processes):
    task = asyncio.create_task(club.import_boards(upload(season()), apart=True))
    await asyncio.sleep(0)
    task.cancel()
    await asyncio.wait([task])
    assert processes[0].returncode not in (None, 0)

    task = asyncio.create_task(club.import_boards(upload(season()), apart=True))
    await asyncio.sleep(0)
    processes[1].kill()
    with pytest.raises(ClubError, match=r"stopped unexpectedly \(.+\). What it stored stays."):
        await task


async def test_options_reach_the_import(club):
    job = club.path, [upload(season())], None, id, id
    assert (await importing.import_apart(*job, most=3)).boards == 3
