"""The guard must hold whatever the readers do, so these tests plant readers that misbehave."""

import asyncio

import pytest

from assistant import Engine, LimitError, UnreadableError, Upload
from assistant.formats import guarded
from tests import seasons

HAND = "AKJ643.92.75.KQ3"
PLANT = """
import re, time
from assistant.bridge import Board, Deal
from assistant.formats import Place, Skipped, guarded

def read(sources):
    {}
    yield

guarded.read = read
"""
DEAL = f"Deal.parse({seasons.DEAL!r})"


@pytest.fixture
async def engine():
    async with Engine() as engine:
        yield engine


async def plant(engine, behaviour):
    await engine.guarded._ask(exec, PLANT.format(behaviour), {})


@pytest.mark.parametrize("limit", [2, 3, 4])
async def test_it_reads_what_the_engine_reads(engine, limit):
    text = seasons.text([seasons.played(n) for n in (1, 2, 3)]) + "{broken\n"
    sources = Upload("night", text.encode()), "no hand"
    assert await engine.read_guarded(*sources, limit=limit) == await engine.read(
        *sources, limit=limit
    )


@pytest.mark.parametrize(
    ("behaviour", "refusal"),
    [
        ("held = b'x' * 2**28; time.sleep(600)", "more memory than the limit of 256 MB"),
        (f"yield Board(deal={DEAL}, event='x' * 10**5)", "limit of 32,000 characters"),
        ("yield Skipped(Place('x' * 10**5), 'No.')", "limit of 32,000 characters"),
        (f"yield from [Board(deal={DEAL}, event='x' * 10**4)] * 999", "limit of 4,000,000"),
    ],
)
async def test_memory_and_results_are_bounded(engine, behaviour, refusal, monkeypatch):
    monkeypatch.setattr(guarded, "SECONDS", 600)
    await plant(engine, behaviour)
    with pytest.raises(LimitError, match=refusal):
        await engine.read_guarded("anything", limit=1000)


async def test_a_pattern_that_backtracks_holds_up_nobody_and_can_be_stopped(
    engine, processes, monkeypatch
):
    monkeypatch.setattr(guarded, "SECONDS", 600)
    await plant(engine, "re.match('(a+)+$', 'a' * 99 + 'b')")
    stuck = asyncio.create_task(engine.read_guarded("anything", limit=1))
    await asyncio.sleep(0)
    assert len((await engine.read_guarded(HAND, limit=1)).boards) == 1
    stuck.cancel()
    assert await asyncio.to_thread(processes[0].wait) != 0


async def test_a_reader_that_fails_says_why(engine):
    await plant(engine, "1 / 0")
    with pytest.raises(UnreadableError, match=r"Reading stopped .*ZeroDivisionError"):
        await engine.read_guarded("anything", limit=1)
