import asyncio

import pytest

from assistant.bridge import Contract, Deal, ParContract, Risk, Seat, Strain, Vulnerability
from assistant.errors import IncompleteError, SolverError, SolverTimeoutError
from assistant.solver import SolverPool

SLAM = Deal.parse("N:AKJ643.92.75.KQ3 Q5.KQJ7.KT92.T84 T97.A63.AQ4.AJ62 82.T854.J863.975")
ONE_SUIT_EACH = Deal.parse("N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432")
SACRIFICE = Deal.parse("N:2.AKQJT9.AK2.432 AKQJT9.2.543.765 43.876.QJT.AKQJT 8765.543.9876.98")
# A void in every hand keeps DDS busy for a long time.
SLOW = Deal.parse("N:Q853.AJ962.KT74. AJ962.KT74..Q853 KT74..Q853.AJ962 .Q853.AJ962.KT74")


@pytest.fixture
async def pool():
    pool = SolverPool(size=1)
    yield pool
    await pool.close()


def solve(pool, deal, vulnerability=Vulnerability.NONE, seconds=60):
    return pool.solve(deal, Seat.NORTH, vulnerability, seconds)


async def test_table_and_par(pool):
    slam = await solve(pool, SLAM)
    assert slam.tricks[Seat.NORTH, Strain.SPADES] == 13
    assert slam.tricks[Seat.EAST, Strain.NOTRUMP] == 0
    assert slam.par.score_ns == 1520
    assert slam.par.contracts == (
        ParContract(Contract(7, Strain.NOTRUMP), (Seat.NORTH, Seat.SOUTH), 13),
    )
    assert (await solve(pool, SLAM, Vulnerability.NS)).par.score_ns == 2220

    sacrifice = await solve(pool, SACRIFICE, Vulnerability.NS)
    assert sacrifice.par.score_ns == 1100
    assert sacrifice.par.contracts == (
        ParContract(Contract(6, Strain.SPADES, Risk.DOUBLED), (Seat.EAST, Seat.WEST), 7),
    )


async def test_an_overrun_frees_its_worker(pool):
    with pytest.raises(SolverTimeoutError, match=r"within 0\.05 s"):
        await solve(pool, SLOW, seconds=0.05)
    assert (await solve(pool, ONE_SUIT_EACH)).par.score_ns == 1510


@pytest.fixture
def processes(monkeypatch):
    started = []
    spawn = asyncio.create_subprocess_exec

    async def recording(*args, **options):
        started.append(await spawn(*args, **options))
        return started[-1]

    monkeypatch.setattr(asyncio, "create_subprocess_exec", recording)
    return started


async def test_a_dead_worker_is_reported_and_replaced(pool, processes):
    await solve(pool, ONE_SUIT_EACH)
    job = asyncio.create_task(solve(pool, SLOW))
    await asyncio.sleep(0)  # let the job take the worker
    processes[0].kill()
    with pytest.raises(SolverError, match="stopped unexpectedly"):
        await job
    assert (await solve(pool, ONE_SUIT_EACH)).par.score_ns == 1510


async def test_cancelling_kills_the_busy_worker(pool, processes):
    await solve(pool, ONE_SUIT_EACH)
    job = asyncio.create_task(solve(pool, SLOW))
    await asyncio.sleep(0)
    job.cancel()
    await asyncio.wait([job])
    assert processes[0].returncode is not None


@pytest.mark.parametrize(
    ("deal", "reason"),
    [
        ("N:AKJ643.92.75.KQ3 - T97.A63.AQ4.AJ62 -", "East and West are unknown"),
        ("N:A2... KQ... 43... 65...", "each hand has only 2"),
    ],
)
async def test_an_incomplete_deal_never_reaches_a_worker(pool, processes, deal, reason):
    with pytest.raises(IncompleteError, match=reason):
        await solve(pool, Deal.parse(deal))
    assert processes == []
