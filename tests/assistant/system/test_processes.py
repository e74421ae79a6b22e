"""The functions called here are the standard library's, since a child cannot import a test."""

import asyncio
import operator
import os
import re
import signal
import subprocess
import sys
import time
from contextvars import ContextVar

import psutil
import pytest

from assistant import SolverError, UnreadableError
from assistant.bridge import Card
from assistant.system.processes import Child, Purpose
from assistant.system.workers import Workers

HELPER = Purpose("The helper", SolverError)
posix_only = pytest.mark.skipif(os.name == "nt", reason="Windows has no such signals")


def test_results_and_our_errors_come_back_and_printing_garbles_neither():
    with Child(HELPER) as child:
        assert child.submit(os.write, 1, b"noise\n").result() == 6
        with pytest.raises(UnreadableError):
            child.submit(Card.parse, "Z9").result()
        assert child.submit(Card.parse, "SA").result() == Card.parse("SA")
    assert not child.is_alive


def test_news_comes_in_the_callers_context():
    """Textual finds its app by a context variable."""
    caller, heard = ContextVar("caller"), []
    caller.set("the app")
    with Child(HELPER) as child:
        child.submit(operator.call, 7, on_news=lambda n: heard.append((n, caller.get()))).result()
    assert heard == [(7, "the app")]


@pytest.mark.parametrize(
    ("last_act", "why"),
    [
        ("raise OSError('No library.\\nNote: ♠')", "(exit status 1: OSError: No library. Note: ♠)"),
        ("import os; os.write(2, b'x' * 10**6 + b'\\nfull\\x1b'); os._exit(3)", "3: full�)"),
        pytest.param("import os; os.kill(os.getpid(), 9)", "want of memory)", marks=posix_only),
    ],
)
def test_a_death_is_told_with_its_cause(last_act, why):
    with Child(HELPER) as child, pytest.raises(SolverError, match=re.escape(why)):
        child.submit(exec, last_act).result()


async def test_children_that_die_at_once_say_why_and_asyncio_says_nothing(monkeypatch, caplog):
    doomed = [sys.executable, "-S", "-c", "raise SystemExit('no library')"]
    monkeypatch.setattr("assistant.system.processes._COMMAND", doomed)
    workers = Workers(2, HELPER, int)
    asked = [workers.ask(int, seconds=60) for _ in range(20)]
    errors = await asyncio.gather(*asked, return_exceptions=True)
    await workers.close()
    assert {*map(str, errors)} == {"The helper stopped unexpectedly (exit status 1: no library)."}
    assert caplog.records == []


@pytest.mark.parametrize(
    ("work", "seconds", "error"),
    [
        ("import re; re.match('(a+)+$', 'a' * 99 + 'b')", 0.1, TimeoutError),
        ("import time; held = b'x' * 2**27; time.sleep(600)", 60, MemoryError),
    ],
)
async def test_a_worker_past_a_limit_is_killed_and_replaced(work, seconds, error, processes):
    workers = Workers(1, HELPER, int, most_bytes=2**26)
    with pytest.raises(error):
        await workers.ask(exec, work, seconds=seconds)
    assert await asyncio.to_thread(processes[0].wait) != 0
    assert await workers.ask(abs, -1, seconds=60) == 1
    await workers.close()
    assert processes[1].returncode is not None


async def test_closing_kills_a_busy_worker(processes):
    workers = Workers(1, HELPER, int)
    await workers.ask(int, seconds=60)
    asked = asyncio.create_task(workers.ask(time.sleep, 600, seconds=600))
    await asyncio.sleep(0)
    await asyncio.sleep(0)
    await workers.close()
    await asyncio.wait([asked])
    assert [each.returncode is None for each in processes] == [False]


@posix_only
def test_a_child_does_not_outlive_a_parent_that_is_killed():
    script = (
        "import os, time; from assistant.system.processes import *\n"
        "child = Child(Purpose('', KibitzError))\n"
        "kill = f'import os, time; os.kill({os.getpid()}, 9); time.sleep(600)'\n"
        "print(child.submit(os.getpid).result(), flush=True); child.submit(exec, kill).result()"
    )
    parent = subprocess.run([sys.executable, "-c", script], capture_output=True)
    assert parent.returncode == -signal.SIGKILL
    assert _ends(int(parent.stdout))


def _ends(pid):
    for _ in range(6000):
        try:
            if psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
                return True
        except psutil.NoSuchProcess:
            return True
        time.sleep(0.01)
    return False
