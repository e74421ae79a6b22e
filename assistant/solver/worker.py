"""A solver process: one JSON request a line on stdin, one JSON reply a line on stdout."""

import json
import os
import queue
import sys
import threading
from collections.abc import Callable
from importlib.util import find_spec, module_from_spec
from typing import BinaryIO

from assistant import children


def _load_jobs() -> dict[str, Callable[..., object]]:
    # endplay's `__init__` only gathers its parts, and one of them loads matplotlib, which takes
    # ten times as long as the solver. So this process gets the package without running it.
    spec = find_spec("endplay")
    assert spec
    sys.modules["endplay"] = module_from_spec(spec)
    from assistant.solver import dds

    dds.use_threads(1)
    return {"table": dds.table, "par": dds.par, "cards": dds.card_values, "play": dds.play_values}


def _listen(engine: BinaryIO, requests: queue.SimpleQueue[bytes]) -> None:
    for line in engine:
        requests.put(line)
    # The engine is gone, perhaps killed. Do not outlive it, even in the middle of a deal.
    os._exit(0)


def _reply(message: object) -> None:
    sys.stdout.write(json.dumps(message) + "\n")
    sys.stdout.flush()


def _serve() -> None:
    requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(children.settle(), requests), daemon=True).start()
    jobs = _load_jobs()
    _reply("ready")
    while True:
        kind, *arguments = json.loads(requests.get())
        _reply(jobs[kind](*arguments))


if __name__ == "__main__":
    _serve()
