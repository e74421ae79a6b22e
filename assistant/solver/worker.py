"""A solver process: one JSON request a line on stdin, one JSON reply a line on stdout."""

import json
import os
import queue
import signal
import sys
import threading
from typing import Any

from endplay import _dds
from endplay.dds import calc_dd_table, par
from endplay.types import Deal, Denom, Player, Vul

_VULNERABILITIES = {"None": Vul.none, "NS": Vul.ns, "EW": Vul.ew, "All": Vul.both}


def solve(deal: str, dealer: int, vulnerability: str) -> dict[str, Any]:
    """The table and par. endplay numbers seats and strains as we do."""
    table = calc_dd_table(Deal(deal))
    result = par(table, _VULNERABILITIES[vulnerability], Player(dealer))
    return {
        "tricks": [table[Denom(strain), Player(seat)] for strain in range(5) for seat in range(4)],
        "par_ns": result.score,
        # endplay reuses one object for both declarers, so copy the fields while iterating.
        "contracts": [(c.level, c.denom, c.declarer) for c in result if c.level],
    }


def _listen(requests: queue.SimpleQueue[str]) -> None:
    for line in sys.stdin:
        requests.put(line)
    # The engine is gone, perhaps killed. Do not outlive it, even in the middle of a deal.
    os._exit(0)


def _reply(message: object) -> None:
    sys.stdout.write(json.dumps(message) + "\n")
    sys.stdout.flush()


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the engine's to handle
    _dds.SetMaxThreads(1)
    requests: queue.SimpleQueue[str] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests,), daemon=True).start()
    _reply("ready")
    while True:
        _reply(solve(**json.loads(requests.get())))


if __name__ == "__main__":
    serve()
