"""Solver processes, started on demand and replaced when they die or overrun."""

from __future__ import annotations

import asyncio
import contextlib
import json
import tempfile
from asyncio.subprocess import DEVNULL, PIPE, Process
from dataclasses import dataclass
from typing import Any

from assistant import children
from assistant.errors import SolverError, SolverTimeoutError
from assistant.solver.turns import Turns

_START_SECONDS = 120  # a busy machine, or a virus scanner, can make a start slow
_PAUSE_SECONDS = 0.05  # for a simulation to ask about its next layout
GRACE_SECONDS = 1.0
"""How long an abandoned job may run on. Most end sooner, which saves starting a new worker."""


@dataclass
class _Job:
    request: str
    seconds: float
    bulk: bool
    wanted: bool = True
    sent: bool = False


class Workers:
    def __init__(self, count: int) -> None:
        self._turns = Turns(count)
        self._tasks: set[asyncio.Task[Any]] = set()
        self._idle: list[Process] = []
        self._folder: tempfile.TemporaryDirectory[str] | None = None

    async def ask(self, request: str, seconds: float, *, bulk: bool) -> Any:
        """The reply to one line of JSON, within `seconds` of its reaching a worker."""
        job = _Job(request, seconds, bulk)
        task = asyncio.create_task(self._run(job))
        self._tasks.add(task)
        task.add_done_callback(self._forget)
        try:
            return await asyncio.shield(task)
        except asyncio.CancelledError:
            job.wanted = False
            if job.sent:
                asyncio.get_running_loop().call_later(GRACE_SECONDS, task.cancel)
            raise

    async def quiet(self) -> None:
        while self._tasks:
            await asyncio.wait(self._tasks)
            await asyncio.sleep(_PAUSE_SECONDS)

    async def close(self) -> None:
        """Kill every worker, busy or not."""
        for task in self._tasks:
            if not task.cancelling():  # or it would stop waiting for its worker to die
                task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        while self._idle:
            await _kill(self._idle.pop())
        if self._folder:
            self._folder.cleanup()
            self._folder = None

    def _forget(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        if not task.cancelled():
            task.exception()  # nobody is left to hear of an abandoned job's failure

    async def _run(self, job: _Job) -> Any:
        async with self._turns.take(bulk=job.bulk):
            self._idle = [worker for worker in self._idle if worker.returncode is None]
            if job.wanted and not self._idle:
                started = await self._start()
                self._idle.append(started)
            if not job.wanted:
                return None
            worker, job.sent = self._idle.pop(), True
            assert worker.stdin
            worker.stdin.write(job.request.encode() + b"\n")
            reply = await _reply(worker, job.seconds)
            self._idle.append(worker)
            return reply

    async def _start(self) -> Process:
        # DDS drops a dump.txt where it runs whenever it fails.
        self._folder = self._folder or tempfile.TemporaryDirectory(
            prefix="kibitz-", ignore_cleanup_errors=True
        )
        try:
            worker = await asyncio.create_subprocess_exec(
                *children.command("assistant.solver.worker"),
                stdin=PIPE,
                stdout=PIPE,
                stderr=DEVNULL,
                cwd=self._folder.name,
                env=children.environment(),
            )
        except OSError as error:
            raise SolverError(f"The solver could not be started: {error.strerror}.") from error
        await _reply(worker, _START_SECONDS)
        return worker


async def _reply(worker: Process, seconds: float) -> Any:
    """DDS cannot be interrupted, so a worker that does not answer, for any reason, is killed."""
    assert worker.stdout
    line = b""
    try:
        async with asyncio.timeout(seconds):
            line = await worker.stdout.readline()
    except TimeoutError:
        raise SolverTimeoutError(f"The solver did not finish within {seconds:g} s.") from None
    finally:
        if not line.endswith(b"\n"):
            await _kill(worker)
    if not line.endswith(b"\n"):
        raise SolverError("The solver stopped unexpectedly.")
    return json.loads(line)


async def _kill(worker: Process) -> None:
    with contextlib.suppress(ProcessLookupError):
        worker.kill()
    await worker.wait()
