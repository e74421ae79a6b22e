"""Solver processes, started on demand and replaced when they die or overrun."""

from __future__ import annotations

import asyncio
import contextlib
import json
import os
import sys
import tempfile
from collections import defaultdict
from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Any

from assistant.bridge import (
    Contract,
    Deal,
    Par,
    ParContract,
    Risk,
    Seat,
    Strain,
    TrickTable,
    Vulnerability,
)
from assistant.errors import SolverError, SolverTimeoutError

_MOST_WORKERS = 4  # each takes about 200 MB
_START_SECONDS = 120  # a first import of endplay builds matplotlib's font cache


@dataclass(frozen=True, slots=True)
class Solution:
    tricks: TrickTable
    par: Par


class SolverPool:
    """Solves up to `size` deals at once; further requests wait their turn."""

    def __init__(self, size: int | None = None) -> None:
        self.size = size or min(os.cpu_count() or 1, _MOST_WORKERS)
        self._turns = asyncio.Semaphore(self.size)
        self._workers: set[asyncio.subprocess.Process] = set()
        self._idle: list[asyncio.subprocess.Process] = []
        self._folder: tempfile.TemporaryDirectory[str] | None = None

    async def solve(
        self, deal: Deal, dealer: Seat, vulnerability: Vulnerability, seconds: float
    ) -> Solution:
        """The table and par of a complete deal, within `seconds` of reaching a worker.

        Raises `IncompleteError`, `SolverTimeoutError` or `SolverError`.
        """
        deal.whole_hands()  # DDS gives wrong tables for endings
        request = {"deal": str(deal), "dealer": int(dealer), "vulnerability": str(vulnerability)}
        async with self._worker() as worker:
            assert worker.stdin
            worker.stdin.write(json.dumps(request).encode() + b"\n")
            reply = await _reply(worker, seconds)
        tricks = TrickTable(tuple(reply["tricks"]))
        return Solution(tricks, Par(reply["par_ns"], _par_contracts(reply["contracts"], tricks)))

    async def close(self) -> None:
        """Kill every worker, busy or not."""
        self._idle.clear()
        await asyncio.gather(*map(self._kill, list(self._workers)))
        if self._folder:
            self._folder.cleanup()
            self._folder = None

    @contextlib.asynccontextmanager
    async def _worker(self) -> AsyncIterator[asyncio.subprocess.Process]:
        async with self._turns:
            while self._idle and self._idle[-1].returncode is not None:
                self._workers.discard(self._idle.pop())
            warm = bool(self._idle)
            worker = self._idle.pop() if warm else await self._spawn()
            try:
                if not warm:
                    await _reply(worker, _START_SECONDS)
                yield worker
            except BaseException:
                # Timed out, cancelled or dead. DDS cannot be interrupted, so the process goes.
                await self._kill(worker)
                raise
            self._idle.append(worker)

    async def _spawn(self) -> asyncio.subprocess.Process:
        # DDS drops a dump.txt where it runs whenever it fails.
        self._folder = self._folder or tempfile.TemporaryDirectory(
            prefix="kibitz-", ignore_cleanup_errors=True
        )
        try:
            worker = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", "assistant.solver.worker"),
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                stderr=asyncio.subprocess.DEVNULL,
                cwd=self._folder.name,
                env={**os.environ, "OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"},
            )
        except OSError as error:
            raise SolverError(f"The solver could not be started: {error.strerror}.") from error
        self._workers.add(worker)
        return worker

    async def _kill(self, worker: asyncio.subprocess.Process) -> None:
        with contextlib.suppress(ProcessLookupError):
            worker.kill()
        await worker.wait()
        self._workers.discard(worker)


async def _reply(worker: asyncio.subprocess.Process, seconds: float) -> Any:
    assert worker.stdout
    try:
        async with asyncio.timeout(seconds):
            line = await worker.stdout.readline()
    except TimeoutError:
        raise SolverTimeoutError(f"The solver did not finish within {seconds:g} s.") from None
    if not line.endswith(b"\n"):
        raise SolverError("The solver stopped unexpectedly.")
    return json.loads(line)


def _par_contracts(rows: list[list[int]], table: TrickTable) -> tuple[ParContract, ...]:
    declarers = defaultdict(list)
    for level, strain, seat in rows:
        tricks = table[Seat(seat), Strain(strain)]
        risk = Risk.DOUBLED if tricks < level + 6 else Risk.UNDOUBLED
        declarers[Contract(level, Strain(strain), risk), tricks].append(Seat(seat))
    return tuple(
        ParContract(contract, tuple(sorted(seats)), tricks)
        for (contract, tricks), seats in declarers.items()
    )
