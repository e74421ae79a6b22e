import sys

import psutil
import pytest

from lab import busy

CHILD_WORKS = """
import os, subprocess, sys
assert "OPENBLAS_NUM_THREADS" not in os.environ
subprocess.run([sys.executable, "-c", "import time\\nwhile time.process_time() < 0.2: pass"])
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not count children's time")
def test_a_commands_children_count_and_no_rival_is_left(monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    before = set(psutil.Process().children())
    runs = busy.idle_and_busy([sys.executable, "-c", CHILD_WORKS], 1)
    assert [run.seconds > 0.15 for run in runs] == [True, True]
    assert set(psutil.Process().children()) <= before
