import asyncio

import pytest

from assistant import ClubError, Upload, children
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


async def test_cancelling_leaves_no_process_and_a_death_is_explained(club, monkeypatch):
    started, start = asyncio.Queue(), children.Popen

    def noting(*arguments, **options):
        started.put_nowait(child := start(*arguments, **options))
        return child

    monkeypatch.setattr(children, "Popen", noting)
    task = asyncio.create_task(club.import_boards(upload(season()), apart=True))
    child = await started.get()
    task.cancel()
    assert await asyncio.to_thread(child.wait) != 0

    task = asyncio.create_task(club.import_boards(upload(season()), apart=True))
    (await started.get()).kill()
    with pytest.raises(ClubError, match="stopped unexpectedly"):
        await task
