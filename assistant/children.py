"""Starting one of our modules as a process of its own."""

import os
import sys
from subprocess import DEVNULL, PIPE, Popen


def start(module: str) -> Popen[bytes]:
    """With pipes to and from it. `-P` keeps a user's own `models` folder from shadowing ours."""
    environment = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}
    command = [sys.executable, "-P", "-m", module]
    return Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, env=environment)
